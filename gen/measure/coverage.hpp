// Sea and ice by share of area. Holes count for nothing, and on a sphere polar pixels count for less.
#pragma once

#include "scarp/core/terrain.hpp"

namespace scarp {

/// The share of the area whose height is above `sea_level`.
double land_share(const Terrain& terrain, float sea_level);

/// The sea level that leaves `share` of the area at or below it. Where many samples tie at that height, as
/// whole-numbered fault heights do, it moves them a fraction of a step to either side, in coherent patches,
/// so that the share is met.
float flood(Terrain& terrain, double share);

/// A smooth field over a sphere's raster that is positive on `share` of the area: around the poles, and
/// further from them on high ground. It changes by about 1 over a radian of latitude.
Grid<float> polar_ice(const Terrain& terrain, float sea_level, double share);

}  // namespace scarp
