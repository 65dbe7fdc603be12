// All that colours a terrain, whether it is a plane or a planet: its style, drape and sea.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "scarp/core/terrain.hpp"
#include "scarp/render/settings.hpp"
#include "scarp/render/surfaces/drape.hpp"
#include "scarp/render/surfaces/style.hpp"

namespace scarp {

/// A sea floor is shaded more softly than the land, so that it reads as sea.
inline constexpr float sea_floor_tilt = 0.7f;

/// The heights that colour spans, in the terrain's own units.
struct HeightLevels {
  HeightRange range;
  std::optional<float> sea;

  /// The part of `range` that is above the sea; all of it if it is all wet.
  HeightRange land() const { return {has_coast() ? *sea : range.min, range.max}; }
  bool has_coast() const { return sea && *sea > range.min && *sea < range.max; }

  bool operator==(const HeightLevels& other) const {
    return range.min == other.range.min && range.max == other.range.max && sea == other.sea;
  }
};

struct DrapeLayer {
  std::shared_ptr<const Drape> drape;
  float opacity;

  bool operator==(const DrapeLayer&) const = default;
};

struct TerrainMaterial {
  const StyleEntry* style;
  std::shared_ptr<const Surface> surface;
  HeightLevels levels;
  Water water;
  bool shows_sea_floor;
  std::vector<DrapeLayer> drapes;                ///< From the bottom up.
  std::string unit;                              ///< Of the heights; empty where they have none.
  std::shared_ptr<const Waterways> waterways;    ///< Null for none.
  std::shared_ptr<const WaveExposure> exposure;  ///< Null where all water is taken to be open.
  float river_flow = 1;                          ///< As a look has it.

  /// `share` and `width` are as `Drape::over` takes them.
  Rgb draped(Rgb ground, const Vec2& share, float width) const {
    for (const auto& [drape, opacity] : drapes) ground = drape->over(ground, share, width, opacity);
    return ground;
  }

  /// The sea's albedo on a map or a planet, where it is `depth` deep in the terrain's own units.
  Rgb sea_from_above(double depth, const Vec2& share, float width) const;

  /// The share of a pixel of a map or a planet that a lake or a river takes. The ground there is at `height`,
  /// and the pixel is `width` across, as a share of the raster's width.
  float inland_water(const Vec2& share, double height, float width) const;

  /// The albedo of lakes and rivers on a map.
  Rgb inland_albedo() const;

  /// Whether the sea's colour is that of its depth on the heights' bar.
  bool sea_shows_depth() const {
    return shows_sea_floor && style->shows_height && levels.sea > levels.range.min;
  }

  /// Where colour stands for height, and no drape hides it.
  std::optional<ColourBar> height_bar() const;
  /// That, and then those of the drapes.
  std::vector<ColourBar> bars() const;

  /// Without the drape.
  Rgb bare_sea(double depth) const;

  bool operator==(const TerrainMaterial&) const = default;
};

}  // namespace scarp
