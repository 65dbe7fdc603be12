// Where the samples of an equirectangular raster lie.
#pragma once

#include "scarp/core/terrain.hpp"
#include "scarp/gen/maths/portable.hpp"

namespace scarp {

inline portable::UnitVector latitude_of(int row, int rows) {
  return portable::turn((rows - 1 - 2 * row) / (4.0 * rows));
}

inline portable::UnitVector longitude_of(int column, int columns) {
  return portable::turn((2 * column + 1 - columns) / (2.0 * columns));
}

/// The width of a row's samples, and so their area, over that of a sample on the equator.
inline double row_weight(const Terrain& terrain, int row) {
  return terrain.domain == Domain::sphere ? latitude_of(row, terrain.heights.height()).cos : 1;
}

}  // namespace scarp
