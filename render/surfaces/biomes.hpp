// The climate of a planet, and its colours from far above.
#pragma once

#include "scarp/core/grid.hpp"
#include "scarp/render/surfaces/water.hpp"

namespace scarp {

inline constexpr Rgb ice_sheet(0.82f, 0.85f, 0.89f);
inline constexpr Rgb sea_ice(0.70f, 0.77f, 0.84f);

/// From 0 to 1, given the field of `polar_ice`, with a ragged edge that keeps its share.
float ice_cover(float field, const Vec3& direction);

/// The sea from above, by its depth as a share of the terrain's whole range.
Rgb ocean_albedo(const Water& water, float depth);

/// Winds take up water at sea, and drop it inland and uphill. From about 0 in a desert to 1 on a wet coast,
/// on the same raster as `altitudes`, which are negative at sea.
Grid<float> rainfall(const Grid<float>& altitudes);

}  // namespace scarp
