// Where a terrain stands in the world. A plane has x east, y north and z up, and its longer side runs from
// -1 to 1. A planet's radius is 1.
#pragma once

#include "scarp/core/terrain.hpp"
#include "scarp/render/maths/vectors.hpp"
#include "scarp/render/settings.hpp"

namespace scarp {

/// How tall a terrain stands.
struct VerticalScale {
  std::optional<Interval> range;  ///< The heights that the relief spans. Unset, the terrain's own.
  std::optional<double> relief;   ///< Unset, it is true to scale, or else `usual_relief`.
  double usual_relief = 0;
  double exaggeration = 1;
};

/// How a plane's samples and heights become world positions.
struct TerrainTransform {
  /// `heights` is the terrain's own range.
  TerrainTransform(const Terrain& terrain, HeightRange heights, const VerticalScale& scale);

  float z(double height) const { return static_cast<float>((height - range.min) * z_per_height); }
  double height_at(float z) const { return range.min + (z_per_height > 0 ? z / z_per_height : 0); }
  Vec2 position(Point sample) const;

  /// The z of the ground at a place in samples; NaN in a hole.
  float z_at(const Grid<float>& heights, Point sample) const;

  /// The heights' scale over the ground's, where the ground has one.
  std::optional<double> exaggeration() const;

  bool operator==(const TerrainTransform& other) const;

  Size size;
  HeightRange range;  ///< The heights at 0 and at `top`: `view.range`, or else the terrain's own.
  Vec2 half_extent{1, 1};
  float top = 0;
  float lowest = 0;  ///< These two are the z that hold all the ground, and 0 to `top` too.
  float highest = 0;
  double z_per_height = 0;                ///< 0 for a constant terrain.
  std::optional<double> metres_per_unit;  ///< Along the ground.
  double metres_per_height = 1;
};

/// `view.range` if it is given, or else `heights`.
HeightRange spanned_range(HeightRange heights, const std::optional<Interval>& given);

/// A planet's relief in radii, over `spanned_range`.
double planet_relief(const Terrain& terrain, HeightRange heights, const VerticalScale& scale);

}  // namespace scarp
