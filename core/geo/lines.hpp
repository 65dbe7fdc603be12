// Points and polylines in any plane: a raster, a map or a page.
#pragma once

#include <cmath>

#include "scarp/core/terrain.hpp"

namespace scarp {

inline double distance_between(Point a, Point b) { return std::hypot(b.x - a.x, b.y - a.y); }
inline Point part_way(Point a, Point b, double share) {
  return {std::lerp(a.x, b.x, share), std::lerp(a.y, b.y, share)};
}

/// Continues the last run if that ends at `from`, and starts another if not.
inline void add_step(Point from, Point to, std::vector<std::vector<Point>>& runs) {
  if (runs.empty() || runs.back().back().x != from.x || runs.back().back().y != from.y)
    runs.push_back({from});
  runs.back().push_back(to);
}

}  // namespace scarp
