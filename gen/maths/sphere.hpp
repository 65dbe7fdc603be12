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

/// The same for a raster that may cover only a region.
inline portable::UnitVector latitude_of(int row, int rows, const std::optional<Extent>& region) {
  if (!region) return latitude_of(row, rows);
  return portable::turn((region->north - (row + 0.5) * (region->north - region->south) / rows) / 360);
}

inline portable::UnitVector longitude_of(int column, int columns, const std::optional<Extent>& region) {
  if (!region) return longitude_of(column, columns);
  return portable::turn((region->west + (column + 0.5) * (region->east - region->west) / columns) / 360);
}

/// The width of a row's samples, and so their area, over that of a sample on the equator.
inline double row_weight(const Terrain& terrain, int row) {
  return terrain.domain == Domain::sphere ? latitude_of(row, terrain.heights.height()).cos : 1;
}

}  // namespace scarp
