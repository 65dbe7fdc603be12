// Where a scheme's cells and points lie, in edges of a base cell.
#pragma once

#include "scarp/core/drawing/sketch.hpp"
#include "scarp/gen/subdivision/scheme.hpp"

namespace scarp::plots {

Point middle_of(const Polyline& cell);

/// The corners of each cell whose middle is within `radius` of `centre`, turning from x toward y.
std::vector<Polyline> cells_near(const Tiling& tiling, Point centre, double radius);

struct NewPoint {
  Point position;
  std::vector<Point> parents;  ///< In the order of the rule's.
};

/// The point that `rule` makes in one cell of the lattice before `round`.
NewPoint new_point(const Scheme& scheme, const Rule& rule, Step cell, int round);

}  // namespace scarp::plots
