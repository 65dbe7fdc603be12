// A terrain made ready for a view: repeated, in the domain that the view needs, and with its sea.
#pragma once

#include <optional>

#include "scarp/render/surfaces/style.hpp"

namespace scarp {

struct Preprocess {
  TerrainSource source = TerrainSource::algorithm;
  int repeat = 1;
  Domain domain = Domain::plane;  ///< What it is drawn on. A region's raster stays planar on a globe.
  std::optional<double> sea_share;
  DefaultSea default_sea;
  bool zero_is_sea = false;
  bool fills_outside = false;

  bool operator==(const Preprocess&) const = default;
};

/// The level of the terrain's sea. To meet `sea_share` it may nudge equal heights, as `flood` does.
std::optional<float> sea_level(Terrain& terrain, const Preprocess& preprocess);

/// `sea_level` is set if and only if there is water, unless the scene gives `water.level`.
Terrain prepared(Terrain terrain, const Preprocess& preprocess);

/// The level of the water on a prepared terrain, if it has any.
inline std::optional<float> drawn_sea(const WaterSettings& water, const Terrain& terrain) {
  return water.level ? std::optional(static_cast<float>(*water.level)) : terrain.sea_level;
}

}  // namespace scarp
