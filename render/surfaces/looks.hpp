// A look is a table of layers, with the climate, trees and water that go with it.
#pragma once

#include "scarp/render/settings.hpp"

namespace scarp {

/// The longer side of a terrain that has no size of its own, in metres.
inline constexpr double usual_span = 6000;

struct PlanetLook {
  float shelf_steepness = 4;  ///< Only the shelves are pale.
  float sea_gain = 0.36f;     ///< Most of the sea's blue is the air's.
  float least_rain = 0;
};

struct LookEntry {
  std::vector<CoverLayer> layers;
  double treeline = 0;
  double snowline = 2;
  ForestSettings forest;
  Colour water;
  double clarity = 0;  ///< Metres.
  double waves = 0;
  Rock rock = Rock::granite;
  float stray_trees = 0.09f;     ///< How thickly they stand outside its woods, beside within them.
  float closure = 1;             ///< Of its woods and thickets. Plants that compete for water stand apart.
  float steepest_wooded = 1.4f;  ///< Rise over run.
  float talus_reach = 210;       ///< Metres from a cliff, beyond which its debris is overgrown.
  float tidemark = 0.2f;         ///< From 0 to 1: how level a mark high water leaves on a steep shore.
  float river_flow = 1;          ///< The share of its usual breadth that water has in a river's bed.
  bool is_dry = false;           ///< It has no air or water, and its layers colour a planet too.
  double ice = 0;                ///< The share of a dry planet under polar caps.
  PlanetLook planet;
};

const LookEntry& look_entry(Look look);

/// The scene's own, or else its look's.
const std::vector<CoverLayer>& layers_of(const SurfaceSettings& surface);
inline Rock rock_of(const SurfaceSettings& surface) {
  return surface.rock.value_or(look_entry(surface.look).rock);
}
bool bears_trees(const SurfaceSettings& surface);

/// Whether it has a dry look, in a style that takes one.
bool is_airless(const SurfaceSettings& surface);

}  // namespace scarp
