// Lines at round heights, and their labels.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "scarp/core/drawing/type.hpp"
#include "scarp/core/features/isolines.hpp"
#include "scarp/render/marks/mark.hpp"
#include "scarp/render/maths/lines.hpp"

namespace scarp::marks {
namespace {

constexpr Colour sepia = rgb(0x46372a);
constexpr Colour navy = rgb(0x10294a);
constexpr long index_every = 5;  // Every fifth line is heavier, as on a survey map.
constexpr double label_size = 0.8;
constexpr std::size_t most_levels_all_labelled = 16;

// Between labels, in ems.
constexpr double apart_on_one_level = 16;
constexpr double apart_on_any = 4;

constexpr int most_contours = 1000;

/// The lines on land, or those under the sea.
struct ContourLines {
  double interval = 0;  ///< In the terrain's own units.
  bool is_under_sea = false;
  std::map<long, std::vector<Polyline>> levels;  ///< By their height in intervals.
};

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

/// In samples, as fine as the picture can show. A set with no lines is left out.
std::vector<ContourLines> trace_contours(const Grid<float>& heights, const HeightLevels& levels,
                                         const FigurePlan& figure) {
  const double pixels = std::max(figure.page.size.width, figure.page.size.height) * figure.zoom;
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
  const double relief = levels.land().span();
  if (relief == 0) return sets;
  double interval =
      figure.contour_interval ? *figure.contour_interval : round_interval(relief, figure.contours);
  if (relief > most_contours * interval) {
    refuse(
        fmt::format("surface.contour-interval = {} gives more than {} lines, since the heights span {:.4g}",
                    interval, most_contours, relief));
  }
  trace({interval});
  if (!(sea > levels.range.min)) return sets;
  // The sea may be far deeper than the land is high.
  const double depth = std::min<double>(sea, levels.range.max) - levels.range.min;
  if (!figure.contour_interval) interval = std::max(interval, round_interval(depth, figure.contours));
  while (depth > most_contours * interval) interval *= 10;
  trace({interval, true});
  return sets;
}

/// Returns the parts that show, on the page.
ContourLines draw_contours(MarkCanvas& canvas, const PageProjector& projector, const ContourLines& contours,
                           double weight) {
  ContourLines drawn{contours.interval, contours.is_under_sea};
  for (const auto& [level, lines] : contours.levels) {
    drawn.levels[level] = projector.showing(lines);
    canvas.sketch().lines(drawn.levels[level], {.stroke = canvas.printed(ink_of(contours)),
                                                .width = weight * (level % index_every == 0 ? 2.1 : 1.1),
                                                .opacity = 0.75});
  }
  return drawn;
}

void label_contours(MarkCanvas& canvas, const ContourLines& drawn) {
  TextStyle style = canvas.picture_style();
  style.size *= label_size;
  style.colour = canvas.printed(ink_of(drawn));
  const auto label = [&](long level) {
    return number_label(static_cast<double>(level) * drawn.interval, drawn.interval);
  };

  std::vector<Stretch> stretches;
  for (const auto& [level, runs] : drawn.levels) {
    if (drawn.levels.size() > most_levels_all_labelled && level % index_every != 0) continue;
    const double length = text_width(label(level), style) + style.size;
    for (const Polyline& run : runs) add_stretches(level, run, length, canvas.em(), stretches);
  }
  std::ranges::sort(stretches, {}, &Stretch::fault);

  std::vector<Stretch> labelled;
  for (const Stretch& stretch : stretches) {
    const auto crowds = [&](const Stretch& other) {
      return distance_between(other.middle, stretch.middle) <
             canvas.em() * (other.level == stretch.level ? apart_on_one_level : apart_on_any);
    };
    if (std::ranges::any_of(labelled, crowds)) continue;
    style.angle = stretch.angle;
    if (canvas.write_about(stretch.middle, label(stretch.level), style, Occupancy::no))
      labelled.push_back(stretch);
  }
}

std::string interval_note(const std::vector<ContourLines>& sets, const std::string& unit) {
  const auto step = [&](const ContourLines& set) {
    return number_label(set.interval, set.interval) + (unit.empty() ? "" : " ") + unit;
  };
  const bool differ = sets.front().interval != sets.back().interval;
  return "Contour interval " + step(sets.front()) +
         (differ ? ", and " + step(sets.back()) + " under the sea" : "");
}

MarkPainter plan(const FigurePlan& figure, const World& world, PageRequest& page) {
  if (!figure.shows_surface || (figure.contours == 0 && !figure.contour_interval)) return {};
  std::vector<ContourLines> traced = trace_contours(world.terrain->heights, world.material().levels, figure);
  if (traced.empty()) return {};
  const std::string note = figure.legend.contours ? interval_note(traced, world.material().unit) : "";
  page.footer.add_note(note);
  return [sets = std::move(traced), note, legend = figure.legend](MarkContext& context) {
    MarkCanvas& canvas = context.canvas;
    for (const ContourLines& set : sets) {
      ContourLines drawn = draw_contours(canvas, context.projector, set, context.line_weight);
      if (legend.contours)
        context.lettering.emplace_back(
            [&canvas, lines = std::move(drawn)] { label_contours(canvas, lines); });
    }
    if (legend.shows_any()) return;
    // With no footer, the note goes in a corner of the picture.
    const PageBox& box = context.projector.box();
    const Point corner{box.left + canvas.em() / 2, box.bottom - canvas.em() / 2};
    context.lettering.emplace_back(
        [&canvas, corner, note] { canvas.write(corner, note, canvas.picture_style()); });
  };
}

KeyUses key_uses(const PictureSettings& settings, const SceneFacts& /*facts*/) {
  return {reads_if(settings.surface.has_contours(), "surface.contours is 0", {"legend.contours"})};
}

}  // namespace

MarkEntry contours() { return {.layer = MarkLayer::contours, .keys = {key_uses}, .plan = plan}; }

}  // namespace scarp::marks
