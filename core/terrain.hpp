#pragma once

#include <optional>
#include <vector>

#include "scarp/core/grid.hpp"

namespace scarp {

enum class Domain {
  plane,
  sphere,  ///< An equirectangular 2:1 raster with samples at pixel centres, from 180° W.
};

/// A place or a step on a raster, in samples: x grows with the column and y with the row.
struct Point {
  double x = 0;
  double y = 0;
};

/// The ground distance between neighbouring samples, in the unit of the heights.
struct CellSize {
  double east = 1;
  double north = 1;
};

enum class CellShape { triangle, square, hexagon };

/// The regular tiling that one level of a subdivision scheme works on.
struct Tiling {
  CellShape shape = CellShape::square;
  Point origin;  ///< A corner; for hexagons, a centre.
  Point edge;    ///< From `origin` to a nearest corner.
};

struct Terrain {
  Grid<float> heights;  ///< In the source's own units. NaN marks a hole.
  Domain domain = Domain::plane;
  std::optional<CellSize> cell_size;  ///< Known for surveyed ground only.
  std::optional<float> sea_level;     ///< Where the source has a coast of its own; land is above it.
  std::vector<Tiling> tilings;        ///< A subdivision scheme's cells at each level, coarsest first.
  double metres_per_unit = 1;  ///< Of heights and cell size. Not 1 only where a file says that it is in feet.
};

struct HeightRange {
  float min = 0;
  float max = 0;

  /// Double, since the difference of two floats can overflow a float.
  double span() const { return static_cast<double>(max) - min; }
};

/// The lowest and highest height, holes aside. Refuses a grid that holds nothing but holes.
HeightRange height_range(const Grid<float>& heights);

}  // namespace scarp
