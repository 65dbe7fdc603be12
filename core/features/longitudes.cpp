#include "scarp/core/features/longitudes.hpp"

#include <Imath/ImathVec.h>
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "scarp/core/error.hpp"

namespace scarp {
namespace {

using Line = std::vector<Point>;

// All in degrees.
constexpr double half_turn = full_turn / 2;
constexpr double rounding = 1e-4;
constexpr double almost_a_turn = 359;  // The outline of a world's raster may stop a cell short.
constexpr double surely_a_jump = 270;  // The short way is then a third of the long way, or less.
constexpr double widest_stair = 5;     // Of an outline that follows a raster's cells.
constexpr double at_a_pole = 89.99;

bool is_on_dateline(Point at) { return std::abs(std::abs(at.x) - half_turn) < rounding; }

double step_to(const Line& line, std::size_t i) { return line[i].x - line[i - 1].x; }

bool is_closed(const Line& line) {
  return line.front().x == line.back().x && line.front().y == line.back().y;
}

/// The steps before and after the one that ends at vertex `i`.
std::pair<double, double> neighbours(const Line& line, std::size_t i) {
  const std::size_t last = line.size() - 1;
  const bool wraps = is_closed(line);
  return {i > 1   ? step_to(line, i - 1)
          : wraps ? step_to(line, last)
                  : 0,
          i < last ? step_to(line, i + 1)
          : wraps  ? step_to(line, 1)
                   : 0};
}

/// An edge from one side of the map to the other is meant, unless the line is only passing through.
bool spans_the_map(const Line& line, std::size_t i) {
  const double step = step_to(line, i);
  const auto is_at_edge = [](Point at) { return is_on_dateline(at) || at.x == 0 || at.x == full_turn; };
  const bool is_whole = std::abs(std::abs(step) - full_turn) < rounding ||
                        (std::abs(step) >= almost_a_turn && (is_at_edge(line[i - 1]) || is_at_edge(line[i])));
  const auto [before, after] = neighbours(line, i);
  const auto passes = [&](double other) { return other * step < 0 && std::abs(other) <= half_turn; };
  return is_whole && !passes(before) && !passes(after);
}

bool is_jump(const Line& line, std::size_t i) {
  return std::abs(step_to(line, i)) > half_turn && !spans_the_map(line, i);
}

/// The edges of a line that may go either way round.
struct Jumps {
  std::vector<std::size_t> ends;
  double widest = 0;
  double turns = 0;           ///< How often the line circles a pole if they go the short way.
  bool are_parallels = true;  ///< Each keeps its latitude.
  bool are_box_edges = true;  ///< Each does, and the line is too coarse for it to be one step among many.

  explicit Jumps(const Line& line) {
    double longest_other = 0;
    bool meet_meridians = true;
    for (std::size_t i = 1; i < line.size(); ++i) {
      const double step = step_to(line, i);
      if (!is_jump(line, i)) {
        longest_other = std::max(longest_other, std::abs(step));
        continue;
      }
      ends.push_back(i);
      widest = std::max(widest, std::abs(step));
      turns += std::round(step / full_turn);
      are_parallels = are_parallels && std::abs(line[i].y - line[i - 1].y) < rounding;
      meet_meridians = meet_meridians && neighbours(line, i) == std::pair(0.0, 0.0);
    }
    const double gap = full_turn - widest;
    are_box_edges = are_parallels && (gap > 2 * longest_other || (meet_meridians && gap > widest_stair));
  }

  void take_short_way(Line& line) const {
    double shift = 0;
    for (std::size_t i = 1, next = 0; i < line.size() && !ends.empty(); ++i) {
      if (next < ends.size() && ends[next] == i) {
        shift -= full_turn * std::round((step_to(line, i) + shift) / full_turn);
        ++next;
      }
      line[i].x += shift;
    }
  }
};

/// Whether a ring's jumps are meant as they are written. GeoJSON and KML turn an outer ring anticlockwise,
/// which tells a box from 170° W to 170° E from one across the dateline.
bool goes_long_way(const Line& ring, const Jumps& jumps, bool turns_rightly) {
  if (jumps.turns == 0) {
    return jumps.widest > surely_a_jump ? jumps.are_box_edges && turns_rightly
                                        : jumps.are_box_edges || turns_rightly;
  }
  const auto [south, north] = std::ranges::minmax(ring, {}, &Point::y);
  if (jumps.widest < surely_a_jump) return jumps.are_parallels || south.y * north.y <= 0;
  return jumps.are_box_edges && south.y != north.y;
}

}  // namespace

bool is_clockwise(const std::vector<Point>& ring) {
  double area = 0;
  for (std::size_t i = 1; i < ring.size(); ++i)
    area += step_to(ring, i) * (ring[i].y + ring[i - 1].y - 2 * ring[0].y);
  return area > 0;
}

void follow_great_circles(Line& line) {
  constexpr double degree = std::numbers::pi / half_turn;
  constexpr double longest_arc = 0.25 * degree;
  const auto direction = [](Point at) {
    const double level = std::cos(at.y * degree);
    return Imath::V3d(level * std::cos(at.x * degree), level * std::sin(at.x * degree),
                      std::sin(at.y * degree));
  };
  Line arcs;
  for (const Point end : line) {
    const Point start = arcs.empty() ? end : arcs.back();
    const Imath::V3d from = direction(start);
    const Imath::V3d to = direction(end);
    const double angle = std::atan2(from.cross(to).length(), from.dot(to));
    if (angle > (half_turn - rounding) * degree) {
      refuse(fmt::format("{}, {} and {}, {} are antipodes, so a great circle needs a place between them",
                         start.x, start.y, end.x, end.y));
    }
    const int steps = static_cast<int>(std::ceil(angle / longest_arc));
    for (int step = 1; step < steps; ++step) {
      const Imath::V3d way =
          from * std::sin(angle * (steps - step) / steps) + to * std::sin(angle * step / steps);
      arcs.push_back(
          {std::atan2(way.y, way.x) / degree, std::atan2(way.z, std::hypot(way.x, way.y)) / degree});
    }
    arcs.push_back(end);
  }
  line = std::move(arcs);
}

Guess unwrap(StoredFeature& feature) {
  Guess guess = Guess::none;
  // Returns whether it went the short way.
  const auto unwrap_ring = [&](Line& ring, const Jumps& jumps, bool is_hole) {
    if (jumps.ends.empty()) return false;
    const bool turns_rightly = is_hole || !is_clockwise(ring);
    const bool is_long = goes_long_way(ring, jumps, turns_rightly);
    if (jumps.turns == 0 && (jumps.widest > surely_a_jump ? jumps.are_box_edges : !turns_rightly))
      guess = is_long ? Guess::long_way : Guess::short_way;
    if (!is_long) jumps.take_short_way(ring);
    return !is_long;
  };
  for (Line& line : feature.lines) {
    const Jumps jumps(line);
    if (is_closed(line) && jumps.are_box_edges && line.size() > 3) {
      unwrap_ring(line, jumps, false);
    } else {
      jumps.take_short_way(line);
    }
  }
  bool outer_crosses = false;
  for (auto& [points, is_hole, owner] : feature.rings) {
    const Jumps jumps(points);
    if (!is_hole) {
      outer_crosses = unwrap_ring(points, jumps, false);
    } else if (outer_crosses) {
      jumps.take_short_way(points);
    } else {
      unwrap_ring(points, jumps, true);
    }
  }
  return guess;
}

void close_over_pole(std::vector<Point>& ring) {
  const Point first = ring.front();
  const Point last = ring.back();
  if (std::abs(last.x - first.x) < half_turn) return;
  double latitude = 0;  // Its sign is that of the mean over longitude.
  for (std::size_t i = 1; i < ring.size(); ++i)
    latitude += (ring[i].y + ring[i - 1].y) * step_to(ring, i) / (last.x - first.x);
  // Beyond the pole, so that the pole itself is inside.
  const double pole = std::copysign(91.0, latitude);
  ring.insert(ring.end(), {{last.x, pole}, {first.x, pole}, first});
}

std::vector<std::span<const Point>> uncut_outlines(const std::vector<Ring>& rings) {
  const auto is_dateline = [](Point a, Point b) {
    return is_on_dateline(a) && std::abs(a.x - b.x) < rounding && a.y != b.y;
  };
  const auto is_along_pole = [](Point a, Point b) {
    return std::abs(a.y + b.y) / 2 > at_a_pole && a.y == b.y;
  };
  bool has_west = false;
  bool has_east = false;
  for (const auto& [points, is_hole, owner] : rings) {
    for (std::size_t i = 1; i < points.size(); ++i) {
      if (is_dateline(points[i - 1], points[i])) (points[i].x < 0 ? has_west : has_east) = true;
    }
  }
  std::vector<std::span<const Point>> outlines;
  for (const auto& [points, is_hole, owner] : rings) {
    std::size_t start = 0;
    for (std::size_t i = 1; i <= points.size(); ++i) {
      if (i < points.size() && !is_along_pole(points[i - 1], points[i]) &&
          !(has_west && has_east && is_dateline(points[i - 1], points[i])))
        continue;
      outlines.push_back(std::span(points).subspan(start, i - start));
      start = i;
    }
  }
  return outlines;
}

}  // namespace scarp
