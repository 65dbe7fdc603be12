// Lines of equal height, or of equal value in any raster, and their labels.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "scarp/core/drawing/type.hpp"
#include "scarp/core/features/isolines.hpp"
#include "scarp/render/marks/mark.hpp"
#include "scarp/render/maths/lines.hpp"
#include "scarp/render/world/draping.hpp"

namespace scarp::marks {
namespace {

constexpr Colour sepia = rgb(0x46372a);
constexpr Colour navy = rgb(0x10294a);
constexpr Colour charcoal = rgb(0x1a1a1a);
constexpr long index_every = 5;  // Every fifth line is heavier, as on a survey map.
constexpr double label_size = 0.8;
constexpr std::size_t most_levels_all_labelled = 16;

// Between labels, in ems.
constexpr double apart_on_one_level = 16;
constexpr double apart_on_any = 4;

constexpr int most_contours = 1000;

constexpr double pixels_a_cell = 2;  // Of the grid that is traced.

/// One raster's lines, or the terrain's on land, or those under the sea.
struct ContourLines {
  Colour ink;
  double interval = 0;  ///< 0 where its levels were listed.
  std::map<double, std::vector<Polyline>> levels;

  bool is_index(double level) const {
    return interval > 0 && std::lround(level / interval) % index_every == 0;
  }

  std::string label(double level) const {
    return interval > 0 ? number_label(level, interval)
                        : fmt::format("{}{}", level < 0 ? "−" : "", std::abs(level));
  }
};

/// What one table of settings comes to.
struct Contours {
  ContourSettings settings;
  std::vector<ContourLines> sets;  ///< In the terrain's samples. None is empty.
  std::string note;
  std::vector<std::string> warnings;
};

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
  double level;
  Point middle;
  Point way;
  double fault;  ///< How far the contour strays from a straight label here, and how steeply that stands.
};

void add_stretches(double level, const Polyline& run, double length, double em,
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
    stretches.push_back({level, part_way(from, to, 0.5), way, straying / em + 0.1 * std::abs(way.y)});
  }
}

/// In the grid's own samples, through every `stride`-th. A set with no lines is left out.
std::vector<ContourLines> trace(const Grid<float>& values, const HeightLevels& levels, int stride,
                                const ContourSettings& settings) {
  const Colour ink = settings.colour.value_or(settings.source.is_set() ? charcoal : sepia);
  std::vector<ContourLines> sets;
  if (settings.levels) {
    const auto [least, most] = height_range(values);
    ContourLines set{ink};
    for (const double level : *settings.levels) {
      if (level < least || level > most || least == most || set.levels.contains(level)) continue;
      // At this interval, no other level is within reach.
      for (Isoline& line : isolines(values, 2.0 * (most - least), stride, {least, most}, level))
        set.levels[level].push_back(std::move(line.points));
    }
    if (!set.levels.empty()) sets.push_back(std::move(set));
    return sets;
  }
  const double sea = levels.sea.value_or(-infinity);
  const auto add = [&](ContourLines set, bool is_under_sea) {
    // The other side of the shore may span far more intervals, so it is cut off.
    const double margin = 1.5 * set.interval;
    const Bounds kept = is_under_sea ? Bounds{-HUGE_VAL, sea + margin} : Bounds{sea - margin, HUGE_VAL};
    for (Isoline& line : isolines(values, set.interval, stride, kept)) {
      if (is_under_sea ? line.level < sea : line.level > sea)
        set.levels[line.level].push_back(std::move(line.points));
    }
    if (!set.levels.empty()) sets.push_back(std::move(set));
  };
  const double relief = levels.land().span();
  if (!(relief > 0)) return sets;
  double interval = settings.interval ? *settings.interval : round_interval(relief, settings.count);
  if (relief > most_contours * interval) {
    refuse(fmt::format("a contour interval of {} gives more than {} lines, since the values span {:.4g}",
                       interval, most_contours, relief));
  }
  add({ink, interval}, false);
  if (!(sea > levels.range.min)) return sets;
  // The sea may be far deeper than the land is high.
  const double depth = std::min<double>(sea, levels.range.max) - levels.range.min;
  if (!settings.interval) interval = std::max(interval, round_interval(depth, settings.count));
  while (depth > most_contours * interval) interval *= 10;
  add({settings.colour.value_or(navy), interval}, true);
  return sets;
}

std::string note_on(const std::vector<ContourLines>& sets, const std::string& title,
                    const std::string& unit) {
  if (sets.front().interval == 0) {
    if (title.empty() || unit.empty())
      return title.empty() ? (unit.empty() ? "" : "Contours in " + unit) : "Contours: " + title;
    return fmt::format("Contours: {} ({})", title, unit);
  }
  const auto step = [&](const ContourLines& set) {
    return number_label(set.interval, set.interval) + (unit.empty() || unit == "°" ? "" : " ") + unit;
  };
  const bool differ = sets.front().interval != sets.back().interval;
  return (title.empty() ? "Contour interval " : title + ": contour interval ") + step(sets.front()) +
         (differ ? ", and " + step(sets.back()) + " under the sea" : "");
}

/// The parts of lines that are over no hole.
std::vector<Polyline> on_ground(const std::vector<Polyline>& lines, const Grid<float>& heights) {
  std::vector<Polyline> parts;
  for (const Polyline& line : lines) {
    parts.emplace_back();
    const auto add = [&](Point at) {
      const auto nearest = [](double place, int count) {
        return std::clamp(static_cast<int>(std::lround(place)), 0, count - 1);
      };
      if (!std::isnan(heights(nearest(at.x, heights.width()), nearest(at.y, heights.height())))) {
        parts.back().push_back(at);
      } else if (!parts.back().empty()) {
        parts.emplace_back();
      }
    };
    for (std::size_t i = 1; i < line.size(); ++i) {
      const int steps = 1 + static_cast<int>(distance_between(line[i - 1], line[i]));
      for (int step = i == 1 ? 0 : 1; step <= steps; ++step)
        add(part_way(line[i - 1], line[i], 1.0 * step / steps));
    }
  }
  std::erase_if(parts, [](const Polyline& part) { return part.size() < 2; });
  return parts;
}

/// As fine as a picture of so many pixels can show.
Contours contours_of(const ContourSettings& settings, const World& world, double pixels) {
  constexpr double most_texels = 4096;
  const DrapeSource& source = settings.source;
  const Grid<float>& heights = world.terrain->heights;
  LaidRaster raster{.name = source.title.value_or(""), .unit = source.unit.value_or(world.material().unit)};
  HeightLevels levels = world.material().levels;
  if (source.is_set()) {
    raster = lay_source(*world.terrain, source, levels.sea,
                        static_cast<int>(std::clamp(pixels / pixels_a_cell, 2.0, most_texels)));
    if (raster.values.empty())
      refuse("contours need values, and this is a picture; choose one of its colours with `band`");
    levels = {{raster.range.low, raster.range.high}};
  }
  const Grid<float>& values = source.is_set() ? raster.values : heights;
  const int longer = std::max(values.width(), values.height());
  const int shorter = std::min(values.width(), values.height());
  const int stride =
      std::max(std::min(static_cast<int>(std::lround(pixels_a_cell * longer / pixels)), shorter - 1), 1);
  Contours made{settings, trace(values, levels, stride, settings), "", raster.notes};
  if (!made.sets.empty()) {
    // Listed levels with no labels show no number to have a unit.
    const bool has_numbers = settings.labels || !settings.levels;
    made.note = note_on(made.sets, raster.name, has_numbers ? raster.unit : "");
  } else if (settings.levels || source.is_set()) {
    made.warnings.push_back(
        fmt::format("A set of contours has no lines: its values run from {:.6g} to {:.6g}.", levels.range.min,
                    levels.range.max));
  }
  if (!source.is_set()) return made;
  // The texels and the terrain's cells have the same outer edges.
  const Point scale{1.0 * heights.width() / values.width(), 1.0 * heights.height() / values.height()};
  for (ContourLines& set : made.sets) {
    for (auto& [level, lines] : set.levels) {
      for (Polyline& line : lines) {
        for (Point& at : line) at = {(at.x + 0.5) * scale.x - 0.5, (at.y + 0.5) * scale.y - 0.5};
      }
      lines = on_ground(lines, heights);
    }
  }
  return made;
}

/// Returns the parts that show, on the page.
ContourLines draw_contours(const MarkContext& context, const ContourLines& contours,
                           const ContourSettings& settings) {
  constexpr double index_weight = 2.1 / 1.1;
  const double width = settings.width ? *settings.width * millimetres_per_point : 1.1 * context.line_weight;
  ContourLines drawn{contours.ink, contours.interval};
  for (const auto& [level, lines] : contours.levels) {
    drawn.levels[level] = context.projector.showing(lines);
    context.canvas.sketch().lines(drawn.levels[level],
                                  {.stroke = context.canvas.printed(contours.ink),
                                   .width = width * (contours.is_index(level) ? index_weight : 1),
                                   .opacity = settings.colour ? 1 : 0.75,
                                   .dashed = settings.dashed});
  }
  return drawn;
}

/// Whether a label there keeps clear of the picture's frame, and of a map's edge.
bool is_well_inside(const PageProjector& projector, const Stretch& stretch, double length, double em) {
  constexpr double clearance = 0.8;  // Ems from the middle of its letters.
  for (const double along : {-1, 1}) {
    for (const double across : {-1, 1}) {
      const Point corner = moved(moved(stretch.middle, stretch.way, along * (length + clearance * em) / 2),
                                 {-stretch.way.y, stretch.way.x}, across * clearance * em);
      if (!projector.box().holds(corner) || (!projector.view().camera() && !projector.sample_at(corner)))
        return false;
    }
  }
  return true;
}

void label_contours(MarkCanvas& canvas, const PageProjector& projector, const ContourLines& drawn) {
  constexpr float pale = 0.4f;  // The luminance past which letters are lost in a white halo.
  TextStyle style = canvas.picture_style();
  style.size *= label_size;
  style.colour = canvas.printed(drawn.ink);
  style.halo = luminance(linear(drawn.ink)) > pale ? charcoal : white_paper;

  std::vector<Stretch> stretches;
  for (const auto& [level, runs] : drawn.levels) {
    if (drawn.interval > 0 && drawn.levels.size() > most_levels_all_labelled && !drawn.is_index(level))
      continue;
    const double length = text_width(drawn.label(level), style) + style.size;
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
    const std::string label = drawn.label(stretch.level);
    style.angle = 0;
    if (!is_well_inside(projector, stretch, text_width(label, style), canvas.em())) continue;
    style.angle = reading_angle(stretch.way);
    if (canvas.write_about(stretch.middle, label, style, Occupancy::no)) labelled.push_back(stretch);
  }
}

MarkPainter plan_contours(const FigurePlan& figure, const World& world, PageRequest& page) {
  if (!figure.shows_surface || figure.contours.empty()) return {};
  const double pixels = std::max(figure.page.size.width, figure.page.size.height) * figure.zoom;
  std::vector<Contours> traced;
  std::vector<std::string> notes;
  for (const ContourSettings& settings : figure.contours) {
    const std::string& note = traced.emplace_back(contours_of(settings, world, pixels)).note;
    if (!figure.legend.contours || note.empty() || std::ranges::count(notes, note) > 0) continue;
    page.footer.add_note(notes.emplace_back(note));
  }
  return [all = std::move(traced), note = fmt::to_string(fmt::join(notes, " · ")),
          legend = figure.legend](MarkContext& context) {
    for (const auto& [settings, sets, its_note, warnings] : all) {
      context.annotations.warnings.insert(context.annotations.warnings.end(), warnings.begin(),
                                          warnings.end());
      for (const ContourLines& set : sets) {
        ContourLines drawn = draw_contours(context, set, settings);
        if (legend.contours && settings.labels)
          context.lettering.emplace_back([&context, lines = std::move(drawn)] {
            label_contours(context.canvas, context.projector, lines);
          });
      }
    }
    if (legend.shows_any()) return;
    // With no footer, the note goes in a corner of the picture.
    MarkCanvas& canvas = context.canvas;
    const PageBox& box = context.projector.box();
    const Point corner{box.left + canvas.em() / 2, box.bottom - canvas.em() / 2};
    context.lettering.emplace_back(
        [&canvas, corner, note] { canvas.write(corner, note, canvas.picture_style()); });
  };
}

KeyUses contours_key_uses(const PictureSettings& settings, const SceneFacts& /*facts*/) {
  return {reads_if(settings.surface.has_contours() || !settings.contours.empty(), "there are no contours",
                   {"legend.contours"})};
}

}  // namespace

MarkEntry contours() {
  return {.layer = MarkLayer::contours, .keys = {contours_key_uses}, .plan = plan_contours};
}

}  // namespace scarp::marks
