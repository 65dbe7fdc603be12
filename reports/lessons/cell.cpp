// One cell of a base being subdivided, from the rules and the offsets that the generator itself uses.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "scarp/gen/subdivision/lattice.hpp"
#include "scarp/reports/lessons/lessons.hpp"
#include "scarp/reports/plots/base_diagram.hpp"
#include "scarp/reports/plots/cells.hpp"
#include "scarp/reports/plots/sheet.hpp"
#include "scarp/reports/study/captions.hpp"

namespace scarp::lesson {
namespace {

using namespace plots;

constexpr double slack = 1e-6;  // In edges of a base cell.
constexpr Colour cell_tint = rgb(0xeef1f4);

double distance(Point a, Point b) { return std::hypot(a.x - b.x, a.y - b.y); }

/// Its edges count as inside.
bool holds(const Polyline& cell, Point at) {
  Point from = cell.back();
  for (const Point to : cell) {
    if ((to.x - from.x) * (at.y - from.y) - (to.y - from.y) * (at.x - from.x) < -slack) return false;
    from = to;
  }
  return true;
}

/// One base cell, and then the cells that it has become at each level. Where the old points are dropped, the
/// new cells straddle its edges.
std::vector<std::vector<Polyline>> generations(const Scheme& scheme, int levels) {
  const Tiling tiling = scheme.tiling(0);
  const Polyline base = std::ranges::min(cells_near(tiling, tiling.origin, 1), {}, [&](const Polyline& cell) {
    return distance(middle_of(cell), {tiling.origin.x + 0.4, tiling.origin.y + 0.3});
  });
  std::vector<std::vector<Polyline>> all = {{base}};
  for (int level = 1; level <= levels; ++level) {
    std::vector<Polyline> cells = cells_near(scheme.tiling(level), middle_of(base), 1.5);
    std::erase_if(cells, [&](const Polyline& cell) {
      return std::ranges::none_of(
          scheme.replaces ? all.front() : all.back(),
          [middle = middle_of(cell)](const Polyline& parent) { return holds(parent, middle); });
    });
    all.push_back(std::move(cells));
  }
  return all;
}

/// Scales and centres some points to fill a page, inside a margin.
class Fit {
 public:
  Fit(const Polyline& points, Size page, double margin) : page_(page) {
    const auto across = std::ranges::minmax(points, {}, &Point::x);
    const auto down = std::ranges::minmax(points, {}, &Point::y);
    middle_ = {(across.min.x + across.max.x) / 2, (down.min.y + down.max.y) / 2};
    scale_ = std::min((page.width - 2 * margin) / (across.max.x - across.min.x),
                      (page.height - 2 * margin) / (down.max.y - down.min.y));
  }

  Point operator()(Point at) const {
    return {page_.width / 2.0 + scale_ * (at.x - middle_.x),
            page_.height / 2.0 + scale_ * (at.y - middle_.y)};
  }
  std::vector<Polyline> operator()(std::vector<Polyline> cells) const {
    for (Polyline& cell : cells) std::ranges::transform(cell, cell.begin(), *this);
    return cells;
  }

 private:
  Size page_;
  Point middle_;
  double scale_;
};

/// "9/16" where it is such a fraction, and otherwise "−0.042".
std::string weight_text(float weight) {
  constexpr int most_parts = 64;
  const char* sign = weight < 0 ? "−" : "";
  for (int parts = 2; parts <= most_parts; ++parts) {
    const double count = std::abs(weight) * parts;
    if (std::abs(count - std::round(count)) < 1e-6 * parts && std::lround(count) % parts != 0)
      return fmt::format("{}{:.0f}/{}", sign, count, parts);
  }
  return fmt::format("{}{:.3f}", sign, std::abs(weight));
}

/// The point of a rule that is nearest to the middle of a cell.
NewPoint example_of(const Scheme& scheme, const Rule& rule, const Polyline& cell) {
  constexpr int reach = 4;
  std::vector<NewPoint> points;
  for (int j = -reach; j <= reach; ++j) {
    for (int i = -reach; i <= reach; ++i) points.push_back(new_point(scheme, rule, {i, j}, 1));
  }
  return std::ranges::min(points, {},
                          [&](const NewPoint& point) { return distance(point.position, middle_of(cell)); });
}

/// The first of each set of rules that differ only by a turn or a mirror.
std::vector<const Rule*> distinct_rules(const Scheme& scheme) {
  constexpr double steps = 1e4;
  std::set<std::pair<int, std::multiset<std::pair<long, long>>>> seen;
  std::vector<const Rule*> rules;
  for (const Rule& rule : scheme.rules) {
    const NewPoint point = new_point(scheme, rule, {}, 1);
    std::multiset<std::pair<long, long>> stencil = {{0, std::lround(steps * rule.deviation)}};
    for (std::size_t n = 0; n < rule.parents.size(); ++n) {
      stencil.emplace(std::lround(steps * distance(point.position, point.parents[n])),
                      std::lround(steps * rule.parents[n].weight));
    }
    if (seen.emplace(rule.level, stencil).second) rules.push_back(&rule);
  }
  return rules;
}

/// Each parent is a disc that holds its weight. All the stencils of a scheme have one scale.
Drawing draw_stencil(const Scheme& scheme, const Rule& rule, const Polyline& cell, const Polyline& shown,
                     const std::string& title) {
  constexpr Size page{460, 400};
  constexpr double widest_disc = 24;
  const Fit fit(shown, page, widest_disc + 8);
  const NewPoint point = example_of(scheme, rule, cell);
  const Point at = fit(point.position);
  double radius = widest_disc;
  for (const Point parent : point.parents) radius = std::min(radius, 0.48 * distance(fit(parent), at));

  Sketch sheet = blank_sheet(page, title);
  sheet.shape(fit({cell}), {.fill = cell_tint});
  const double reach = 1 + std::hypot(page.width, page.height) / distance(fit(Point{0, 0}), fit(Point{1, 0}));
  sheet.shape(fit(cells_near(scheme.tiling(rule.level), point.position, reach)),
              {.stroke = grid_line, .width = 1.5});
  sheet.shape(fit({cell}), {.stroke = soft_ink, .width = 1.5});
  for (const Point parent : point.parents)
    sheet.line({fit(parent), at}, {.stroke = ink, .width = point.parents.size() > 6 ? 0.5 : 1.4});
  for (std::size_t n = 0; n < point.parents.size(); ++n) {
    const std::string weight = weight_text(rule.parents[n].weight);
    const bool is_fraction = weight.find('/') != std::string::npos;
    sheet.circle(fit(point.parents[n]), radius, {.stroke = ink, .fill = paper, .width = 1.2});
    draw_label(sheet, fit(point.parents[n]), weight, radius * (is_fraction ? 0.74 : 0.55));
  }
  draw_new_point(sheet, at, radius / 3, pass_of(scheme, rule));
  return to_drawing(std::move(sheet));
}

FigureGrid stencils(const Scheme& scheme, const Polyline& cell, double hurst) {
  const std::vector<const Rule*> rules = distinct_rules(scheme);
  Polyline shown = cell;
  for (const Rule* rule : rules)
    std::ranges::copy(example_of(scheme, *rule, cell).parents, std::back_inserter(shown));
  const Lattice lattice(scheme, {.hurst = hurst, .levels = scheme.levels_per_round()});
  FigureGrid grid{
      .columns = rules.size() > 4 ? 3 : std::max(static_cast<int>(rules.size()), 2),
      .caption =
          "A new point (coloured) is the sum of its parents’ heights, each times the weight in its disc, "
          "plus "
          "a random offset. The base cell is shaded, and its edge is the unit of height. Other new points "
          "are turned or mirrored copies of these."};
  for (const Rule* rule : rules) {
    const std::string title =
        fmt::format("Level {}, pass {}: {}", rule->level + 1, pass_of(scheme, *rule) + 1,
                    counted(std::ssize(rule->parents), "parents"));
    grid.figures.push_back(
        {fmt::format("weights-{}", grid.figures.size() + 1), title,
         fmt::format("The offset’s standard deviation is {:.3f}.", lattice.offset_size(rule->deviation, 1)),
         title + ": the weight of each", draw_stencil(scheme, *rule, cell, shown, title)});
  }
  return grid;
}

struct Corner {
  Point position;
  double height = 0;
  bool is_new = false;
};
using Face = std::vector<Corner>;

std::vector<Face> raised(const Scheme& scheme, const CellLesson& settings, int level,
                         const std::vector<Polyline>& cells) {
  const Lattice lattice(scheme, {.seed = settings.seed, .hurst = settings.hurst, .levels = level});
  // It holds any base cell that touches the tiling's origin, and what overhangs it.
  const int reach = 5 * scheme.scale(lattice.rounds());
  const Patch patch = lattice.patch(Region().grown(reach));
  // The lattice that a level starts from is every point that is a whole number of its edges along its axes.
  const Tiling before = scheme.tiling(std::max(level - 1, 0));
  const auto is_old = [&](Point at) {
    const double edge2 = std::pow(std::hypot(before.edge.x, before.edge.y), 2);
    const Point from{at.x - before.origin.x, at.y - before.origin.y};
    const Point steps = scheme.place({(from.x * before.edge.x + from.y * before.edge.y) / edge2,
                                      (from.y * before.edge.x - from.x * before.edge.y) / edge2},
                                     0);
    return distance(steps, {std::round(steps.x), std::round(steps.y)}) < slack;
  };
  std::vector<Face> faces;
  for (const Polyline& cell : cells) {
    Face& face = faces.emplace_back();
    for (const Point corner : cell) {
      const Point place = scheme.place(corner, lattice.rounds());
      face.push_back(
          {corner, patch.at(static_cast<int>(std::lround(place.x)), static_cast<int>(std::lround(place.y))),
           !is_old(corner)});
    }
  }
  return faces;
}

/// The levels in one parallel projection, each over the outline of the base cell.
FigureGrid surfaces(const Scheme& scheme, const CellLesson& settings,
                    const std::vector<std::vector<Polyline>>& cells) {
  constexpr Size page{400, 320};
  constexpr double turn = 0.35;  // Radians, so that no edge is seen end on.
  constexpr double foreshortening = 0.55;
  constexpr double relief = 0.36;  // These two are in edges of the base cell.
  constexpr double clearance = 0.1;
  constexpr std::size_t most_dotted = 25;  // Cells.
  std::vector<std::vector<Face>> levels;
  std::vector<double> heights;
  for (int level = 0; level < std::ssize(cells); ++level) {
    for (const Face& face : levels.emplace_back(raised(scheme, settings, level, cells[level])))
      std::ranges::transform(face, std::back_inserter(heights), &Corner::height);
  }
  const auto range = std::ranges::minmax(heights);
  const auto on_floor = [&](Point at) {
    return Point{at.x * std::cos(turn) - at.y * std::sin(turn),
                 foreshortening * (at.x * std::sin(turn) + at.y * std::cos(turn))};
  };
  const auto seen = [&](const Corner& corner) {
    const Point below = on_floor(corner.position);
    const double share = (corner.height - range.min) / std::max(range.max - range.min, slack);
    return Point{below.x, below.y - clearance - relief * share};
  };
  Polyline floor;
  std::ranges::transform(cells[0][0], std::back_inserter(floor), on_floor);
  Polyline shown = floor;
  for (const std::vector<Face>& faces : levels) {
    for (const Face& face : faces) std::ranges::transform(face, std::back_inserter(shown), seen);
  }
  const Fit fit(shown, page, 14);

  FigureGrid grid{
      .columns = std::ssize(levels) > 4 ? 3 : static_cast<int>(levels.size()),
      .caption = fmt::format("One cell of the {} base, with seed {} at H = {}. New points are orange. {}",
                             base_name(settings.base), settings.seed, settings.hurst,
                             scheme.replaces ? "Each level replaces every point."
                                             : "A point that has been placed never moves.")};
  for (std::vector<Face>& faces : levels) {
    const std::string title = fmt::format("Level {}", grid.figures.size());
    Sketch sheet = blank_sheet(page, title);
    sheet.shape(fit({floor}), {.stroke = soft_ink, .fill = cell_tint, .width = 0.8});
    const bool is_dotted = faces.size() <= most_dotted;
    for (const Corner& corner : scheme.replaces ? Face() : levels[0][0])
      sheet.line({fit(on_floor(corner.position)), fit(seen(corner))}, {.stroke = soft_ink, .dashed = true});
    // Nearer cells are drawn later, and hide those behind.
    std::ranges::sort(faces, {}, [&](const Face& face) {
      double nearness = 0;
      for (const Corner& corner : face) nearness += on_floor(corner.position).y;
      return nearness;
    });
    for (const Face& face : faces) {
      Polyline outline;
      std::ranges::transform(face, std::back_inserter(outline), seen);
      sheet.shape(fit({outline}), {.stroke = ink, .fill = paper, .width = is_dotted ? 1.5 : 0.9});
      for (const Corner& corner : is_dotted ? face : Face())
        sheet.circle(fit(seen(corner)), 4.2,
                     {.stroke = paper, .fill = corner.is_new ? series_colour(0) : ink, .width = 0.8});
    }
    const std::string count = counted(std::ssize(faces), "cells");
    grid.figures.push_back({fmt::format("level-{}", grid.figures.size()), title, count + ".",
                            "A surface of " + count, to_drawing(std::move(sheet))});
  }
  return grid;
}

}  // namespace

void CellLesson::declare(Parameters& p) {
  p.add("base", base, base_codec(), "The scheme that splits the cell.");
  p.add("hurst", hurst, hurst_codec(), "The Hurst exponent H.");
  p.add("seed", seed, takes::seed(), "Picks the offsets.");
  p.add("levels", levels, takes::whole(1, 5), "How many times the cell is split.");
}

Content cell(const CellLesson& settings, Quality /*quality*/, const Progress& /*progress*/) {
  const Scheme scheme = scheme_of(settings.base, settings.hurst);
  const auto cells = generations(scheme, settings.levels);
  return {surfaces(scheme, settings, cells), stencils(scheme, cells[0][0], settings.hurst)};
}

}  // namespace scarp::lesson
