// The climate of a planet, and its colours from far above.
#pragma once

#include "scarp/core/grid.hpp"
#include "scarp/render/maths/solid_noise.hpp"
#include "scarp/render/surfaces/water.hpp"

namespace scarp {

inline constexpr Rgb ice_sheet(0.82f, 0.85f, 0.89f);
inline constexpr Rgb sea_ice(0.70f, 0.77f, 0.84f);
inline constexpr Rgb salt_flat(0.5f, 0.46f, 0.37f);

struct Ice {
  float cover = 0;
  float tone = 1;
  Vec3 tilt{0};  ///< Of its own surface.
};

/// These two take the field of `polar_ice`, and break up its edge without changing its share. A pixel spans
/// `footprint` radians.
Ice pack_ice(float field, const Vec3& direction, float footprint);
/// It runs down the valleys and leaves crests bare. `crease` is 1 in the first, and −1 on the second.
Ice land_ice(float field, const Vec3& direction, float crease, float footprint);

/// The sea from above, by its depth as a share of the terrain's whole range.
Rgb ocean_albedo(const Water& water, float depth);

/// Winds take up water at sea, and drop it inland and uphill. From about 0 in a desert to 1 on a wet coast,
/// on a coarse raster. `altitudes` are negative at sea.
Grid<float> rainfall(const Grid<float>& altitudes);

/// Fractal noise of deviation 1 on a planet, from a `size` in radians down to a pixel. Each octave warps the
/// next.
SolidNoise::Value drifts(const Vec3& direction, float size, float footprint);

}  // namespace scarp
