// Points and polylines in any plane: a raster, a map or a page.
#pragma once

#include <algorithm>
#include <cmath>

#include "scarp/core/terrain.hpp"

namespace scarp {

inline double distance_between(Point a, Point b) { return std::hypot(b.x - a.x, b.y - a.y); }
inline Point part_way(Point a, Point b, double share) {
  return {std::lerp(a.x, b.x, share), std::lerp(a.y, b.y, share)};
}

inline double squared_distance_to_segment(Point at, Point from, Point to) {
  const Point edge{to.x - from.x, to.y - from.y};
  const Point way{at.x - from.x, at.y - from.y};
  const double reach = edge.x * way.x + edge.y * way.y;
  const double along = reach > 0 ? std::min(reach / (edge.x * edge.x + edge.y * edge.y), 1.0) : 0;
  const Point gap{way.x - along * edge.x, way.y - along * edge.y};
  return gap.x * gap.x + gap.y * gap.y;
}

/// Continues the last run if that ends at `from`, and starts another if not.
inline void add_step(Point from, Point to, std::vector<std::vector<Point>>& runs) {
  if (runs.empty() || runs.back().back().x != from.x || runs.back().back().y != from.y)
    runs.push_back({from});
  runs.back().push_back(to);
}

}  // namespace scarp
