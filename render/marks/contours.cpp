#include "scarp/render/marks/contours.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "scarp/core/drawing/type.hpp"
#include "scarp/core/features/isolines.hpp"

namespace scarp {
namespace {

constexpr Colour sepia = rgb(0x46372a);
constexpr Colour navy = rgb(0x10294a);
constexpr long index_every = 5;  // Every fifth line is heavier, as on a survey map.
constexpr double label_size = 0.8;
constexpr std::size_t most_levels_all_labelled = 16;

// Between labels, in ems.
constexpr double apart_on_one_level = 16;
constexpr double apart_on_any = 4;

Colour ink_of(const ContourLines& lines) { return lines.is_under_sea ? navy : sepia; }

/// Evenly spaced points along a line.
Polyline resampled(const Polyline& line, double step) {
  Polyline points;
  double next = 0;
  for (std::size_t i = 1; i < line.size(); ++i) {
    const double length = distance_between(line[i - 1], line[i]);
    while (next < length) {
      points.push_back(part_way(line[i - 1], line[i], next / length));
      next += step;
    }
    next -= length;
  }
  return points;
}

struct Stretch {
  long level;
  Point middle;
  double angle;
  double fault;  ///< How far the contour strays from a straight label here, and how steeply that stands.
};

void add_stretches(long level, const Polyline& run, double length, double em,
                   std::vector<Stretch>& stretches) {
  constexpr std::size_t steps = 8;
  constexpr double most_straying = 0.3;  // Ems.
  const Polyline points = resampled(run, length / steps);
  for (std::size_t first = 0; first + steps < points.size(); first += 2) {
    const Point from = points[first];
    const Point to = points[first + steps];
    const Point way = way_between(from, to);
    double straying = (length - distance_between(from, to)) / 3;
    for (const Point at : std::span(points).subspan(first, steps)) {
      straying = std::max(straying, std::abs((at.x - from.x) * way.y - (at.y - from.y) * way.x));
    }
    if (straying > most_straying * em) continue;
    stretches.push_back(
        {level, part_way(from, to, 0.5), reading_angle(way), straying / em + 0.1 * std::abs(way.y)});
  }
}

}  // namespace

std::vector<ContourLines> trace_contours(const Grid<float>& heights, const Levels& levels,
                                         const SurfaceSettings& surface, double pixels) {
  constexpr double pixels_a_cell = 2;
  const int longer = std::max(heights.width(), heights.height());
  const int shorter = std::min(heights.width(), heights.height());
  const int stride =
      std::clamp(static_cast<int>(std::lround(pixels_a_cell * longer / pixels)), 1, shorter - 1);
  const double sea = levels.sea.value_or(-infinity);
  std::vector<ContourLines> sets;
  const auto trace = [&](ContourLines set) {
    // The other side of the shore may span far more intervals, so it is cut off.
    const double margin = 1.5 * set.interval;
    const Bounds kept = set.is_under_sea ? Bounds{-HUGE_VAL, sea + margin} : Bounds{sea - margin, HUGE_VAL};
    for (Isoline& line : isolines(heights, set.interval, stride, kept)) {
      if (set.is_under_sea ? line.level < sea : line.level > sea)
        set.levels[std::lround(line.level / set.interval)].push_back(std::move(line.points));
    }
    if (!set.levels.empty()) sets.push_back(std::move(set));
  };
  double interval = contour_interval(surface, levels.land());
  if (interval == 0) return sets;
  trace({interval});
  if (!(sea > levels.range.min)) return sets;
  // The sea may be far deeper than the land is high.
  const double depth = std::min<double>(sea, levels.range.max) - levels.range.min;
  if (!surface.contour_interval) interval = std::max(interval, round_interval(depth, surface.contours));
  while (depth > most_contours * interval) interval *= 10;
  trace({interval, true});
  return sets;
}

ContourLines draw_contours(Board& board, const Overlook& overlook, const ContourLines& contours,
                           double weight) {
  ContourLines drawn{contours.interval, contours.is_under_sea};
  for (const auto& [level, lines] : contours.levels) {
    drawn.levels[level] = overlook.showing(lines);
    board.sketch().lines(drawn.levels[level], {.stroke = board.printed(ink_of(contours)),
                                               .width = weight * (level % index_every == 0 ? 2.1 : 1.1),
                                               .opacity = 0.75});
  }
  return drawn;
}

void label_contours(Board& board, const ContourLines& drawn) {
  TextStyle style = board.picture_style();
  style.size *= label_size;
  style.colour = board.printed(ink_of(drawn));
  const auto label = [&](long level) {
    return number_label(static_cast<double>(level) * drawn.interval, drawn.interval);
  };

  std::vector<Stretch> stretches;
  for (const auto& [level, runs] : drawn.levels) {
    if (drawn.levels.size() > most_levels_all_labelled && level % index_every != 0) continue;
    const double length = text_width(label(level), style) + style.size;
    for (const Polyline& run : runs) add_stretches(level, run, length, board.em(), stretches);
  }
  std::ranges::sort(stretches, {}, &Stretch::fault);

  std::vector<Stretch> labelled;
  for (const Stretch& stretch : stretches) {
    const auto crowds = [&](const Stretch& other) {
      return distance_between(other.middle, stretch.middle) <
             board.em() * (other.level == stretch.level ? apart_on_one_level : apart_on_any);
    };
    if (std::ranges::any_of(labelled, crowds)) continue;
    style.angle = stretch.angle;
    if (board.write_about(stretch.middle, label(stretch.level), style, Taken::no))
      labelled.push_back(stretch);
  }
}

}  // namespace scarp
