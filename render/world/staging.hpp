// A terrain made ready for a view: repeated, in the domain that the view needs, and with its sea.
#pragma once

#include <optional>

#include "scarp/render/surfaces/style.hpp"

namespace scarp {

struct Staging {
  TerrainSource source = TerrainSource::algorithm;
  int repeat = 1;
  Domain domain = Domain::plane;  ///< That it is drawn on. A region stays a plane on a sphere too.
  std::optional<double> sea_share;
  DefaultSea default_sea;
  bool zero_is_sea = false;
  bool fills_outside = false;

  bool operator==(const Staging&) const = default;
};

/// Of the sea that staging gives a terrain. A share of area may move tied heights.
std::optional<float> sea_level(Terrain& terrain, const Staging& staging);

/// `sea_level` is set if and only if there is water, unless the scene gives `water.level`.
Terrain staged(Terrain terrain, const Staging& staging);

/// The level of the water on a staged terrain, if it has any.
inline std::optional<float> drawn_sea(const WaterSettings& water, const Terrain& terrain) {
  return water.level ? std::optional(static_cast<float>(*water.level)) : terrain.sea_level;
}

}  // namespace scarp
