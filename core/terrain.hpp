#pragma once

#include <map>
#include <optional>
#include <string>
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

/// A rectangle in a terrain's own coordinates.
struct Extent {
  double west = 0;
  double south = 0;
  double east = 0;
  double north = 0;

  bool operator==(const Extent&) const = default;
};

/// Where a raster lies on a map. Each sample stands at the centre of its cell.
struct Georeference {
  double west = 0;  ///< The outer corner of the first cell.
  double north = 0;
  double x_step = 1;  ///< From one column to the next, and from one row up to the last. Both are positive.
  double y_step = 1;
  std::string crs;          ///< The coordinate system as WKT; empty where the file names none.
  bool in_degrees = false;  ///< x and y are longitude and latitude, by `crs` or by the look of them.

  Extent extent(Size size) const {
    return {west, north - y_step * size.height, west + x_step * size.width, north};
  }
  bool operator==(const Georeference&) const = default;
};

/// A quantity at each of a terrain's samples.
struct TerrainLayer {
  Grid<float> values;  ///< NaN where it is unknown.
  std::string unit;    ///< As a legend prints it: "°", "m²". Empty for none.
};

struct Terrain {
  Grid<float> heights;  ///< In the source's own units. NaN marks a hole.
  Domain domain = Domain::plane;
  std::optional<CellSize> cell_size;  ///< Known for surveyed ground only.
  std::optional<float> sea_level;     ///< Where the source has a coast of its own; land is above it.
  std::vector<Tiling> tilings;        ///< A subdivision scheme's cells at each level, coarsest first.
  double metres_per_unit = 1;  ///< Of heights and cell size. Not 1 only where a file says that it is in feet.
  std::optional<Georeference> georeference;    ///< `geo/frame.hpp` works with it, and without.
  std::map<std::string, TerrainLayer> layers;  ///< By name; each the size of `heights`.
  std::vector<std::string> notes;              ///< Doubts about the source, as sentences for the user.
  /// It runs on across its edges, and its last row and column repeat its first.
  bool is_periodic = false;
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
