// How far apart a terrain's samples are on the ground.
#pragma once

#include "scarp/core/terrain.hpp"

namespace scarp {

/// The terrain's cell size, at its middle. With none, a plane is made five times as wide as its relief, and
/// a sphere's radius 25 times as long.
CellSize cell_or_nominal(const Terrain& terrain);

/// The width of a row's cells over that of the middle row's. Not 1 only where columns are meridians.
double row_narrowing(const Terrain& terrain, int row);

}  // namespace scarp
