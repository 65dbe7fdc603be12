// A smooth surface through scattered values. Its large forms are kriged.
// Multilevel B-splines (Lee, Wolberg and Shin, 1997) then take what is left, on ever finer lattices, in
// linear time.
#pragma once

#include "scarp/core/terrain.hpp"

namespace scarp {

struct Scattered {
  Point place;  ///< In samples, and on the raster.
  double value;
};

/// Adds such a surface to the terrain. It passes as near each of `values` as a spline with cells of two
/// samples can, and at the larger scales it passes through `guides` too.
void add_surface_through(Terrain& terrain, std::span<const Scattered> values,
                         std::span<const Scattered> guides);

}  // namespace scarp
