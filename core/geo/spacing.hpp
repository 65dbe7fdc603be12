// How far apart a terrain's samples are on the ground.
#pragma once

#include "scarp/core/geo/ground_cell.hpp"
#include "scarp/core/terrain.hpp"

namespace scarp {

/// The terrain's cell size, at its middle. With none, a plane is made five times as wide as its relief, and
/// a sphere's radius 25 times as long.
CellSize cell_or_nominal(const Terrain& terrain);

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
