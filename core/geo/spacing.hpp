// How far apart a terrain's samples are on the ground.
#pragma once

#include "scarp/core/terrain.hpp"

namespace scarp {

/// A grid whose scale is everywhere within this of its cell size keeps that round number, as UTM does.
inline constexpr double spacing_tolerance = 1.5e-3;

/// The terrain's cell size, at its middle. With none, a plane is made five times as wide as its relief, and
/// a sphere's radius 25 times as long.
CellSize cell_or_nominal(const Terrain& terrain);

/// A raster's cell as the parallelogram that it is on the ground. "Up" is the way to the row above, and
/// "across" is at right angles to that.
struct GroundCell {
  double width = 1;   ///< Across, to the next column.
  double height = 1;  ///< Up, to the row above.
  double skew = 0;    ///< Up, to the next column.
  Point north{0, 1};  ///< Across and up, towards true north. Of any length.
};

/// The ground under each of a terrain's cells, in the unit of its heights.
class GroundSpacing {
 public:
  explicit GroundSpacing(const Terrain& terrain);

  GroundCell at(int column, int row) const;

 private:
  Grid<GroundCell> nodes_;  ///< Evenly spread from the first sample to the last.
  Point nodes_a_sample_;
  GroundCell nominal_;  ///< For where a projection has no ground.
};

}  // namespace scarp
