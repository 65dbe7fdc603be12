#include "scarp/reports/plots/base_diagram.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "scarp/reports/plots/cells.hpp"
#include "scarp/reports/plots/chart.hpp"

namespace scarp::plots {
namespace {

constexpr Size page{400, 290};
constexpr double cell_pixels = 84;  // A base cell's edge.

constexpr Pen earlier_edge{.stroke = rgb(0xd5dae0), .width = 6};
constexpr Pen present_edge{.stroke = rgb(0x8a94a0), .width = 0.8};
constexpr Pen parent_link{.stroke = ink, .width = 2.2};
constexpr Pen kept_point{.stroke = paper, .fill = ink, .width = 0.8};
constexpr Pen dropped_point{.stroke = ink, .fill = paper, .width = 1.2};

/// The passes differ in shape and in lightness as well as in hue, so that grey print tells them apart.
struct PassMarker {
  DotShape shape;
  Colour colour;
  const char* meaning;
};
constexpr std::array pass_markers = {PassMarker{DotShape::square, rgb(0xe69f00), "New, from old points"},
                                     PassMarker{DotShape::triangle, rgb(0x0072b2), "New, in a second pass"},
                                     PassMarker{DotShape::diamond, rgb(0xfff7b0), "New, in a later pass"}};

Point on_page(Point position) {
  return {page.width / 2.0 + cell_pixels * position.x, page.height / 2.0 + cell_pixels * position.y};
}

bool is_near_page(Point position, double margin) {
  return std::abs(position.x) < page.width / 2.0 / cell_pixels + margin &&
         std::abs(position.y) < page.height / 2.0 / cell_pixels + margin;
}

/// Enough lattice places to cover the page at any level that is drawn.
std::vector<Step> places_around_origin() {
  constexpr int reach = 32;
  std::vector<Step> places;
  for (int j = -reach; j <= reach; ++j) {
    for (int i = -reach; i <= reach; ++i) places.push_back({i, j});
  }
  return places;
}

void draw_cells(Sketch& sheet, const Tiling& tiling, const Pen& pen) {
  std::vector<Polyline> cells =
      cells_near(tiling, {}, std::hypot(page.width, page.height) / 2 / cell_pixels + 1);
  for (Polyline& cell : cells) std::ranges::transform(cell, cell.begin(), on_page);
  sheet.shape(cells, pen);
}

/// Every point on the page that `rule` makes in `round`.
std::vector<NewPoint> new_points_of(const Scheme& scheme, const Rule& rule, int round) {
  std::vector<NewPoint> points;
  for (const Step cell : places_around_origin()) {
    NewPoint point = new_point(scheme, rule, cell, round);
    if (is_near_page(point.position, 0.1)) points.push_back(std::move(point));
  }
  return points;
}

/// The points that exist before `level` starts.
std::vector<Point> old_points(const Scheme& scheme, int level) {
  const int whole_rounds = std::max(level - 1, 0) / scheme.levels_per_round();
  std::vector<Point> points;
  for (const Step place : places_around_origin()) {
    const Point at =
        scheme.position({static_cast<double>(place.i), static_cast<double>(place.j)}, whole_rounds);
    if (is_near_page(at, 0.1)) points.push_back(at);
  }
  for (const Rule& rule : scheme.rules) {
    if (whole_rounds * scheme.levels_per_round() + rule.level + 1 >= level) continue;
    for (const NewPoint& point : new_points_of(scheme, rule, whole_rounds + 1))
      points.push_back(point.position);
  }
  return points;
}

}  // namespace

int pass_of(const Scheme& scheme, const Rule& rule) {
  const int factor = scheme.factor();
  int pass = 0;
  for (const Rule& earlier : scheme.rules) {
    if (&earlier == &rule || scheme.replaces) break;
    const bool is_used = std::ranges::any_of(rule.parents, [&](const Parent& parent) {
      return (rule.place.i + parent.offset.i - earlier.place.i) % factor == 0 &&
             (rule.place.j + parent.offset.j - earlier.place.j) % factor == 0;
    });
    if (is_used && earlier.level == rule.level) pass = std::max(pass, pass_of(scheme, earlier) + 1);
  }
  return pass;
}

void draw_new_point(Sketch& sheet, Point at, double radius, std::size_t pass) {
  const PassMarker& marker = pass_markers.at(std::min(pass, pass_markers.size() - 1));
  draw_dot(sheet, at, radius, marker.shape, {.stroke = ink, .fill = marker.colour, .width = 0.7});
}

Drawing draw_base_level(const Scheme& scheme, int level, const std::string& title) {
  Sketch sheet = blank_sheet(page, title);
  if (level > 0) draw_cells(sheet, scheme.tiling(level - 1), earlier_edge);
  draw_cells(sheet, scheme.tiling(level), present_edge);

  std::vector<const Rule*> rules;
  for (const Rule& rule : scheme.rules) {
    if (level > 0 && rule.level == (level - 1) % scheme.levels_per_round()) rules.push_back(&rule);
  }
  // One point of the first rule and one of the last show their parents.
  std::vector<std::pair<Point, int>> examples;
  for (const double side : {-1, 1}) {
    if (rules.empty()) break;
    const Rule& rule = side < 0 ? *rules.front() : *rules.back();
    const NewPoint example =
        std::ranges::min(new_points_of(scheme, rule, scheme.rounds(level)), {}, [&](const NewPoint& point) {
          return std::hypot(point.position.x - 0.95 * side, point.position.y - 0.1 * side);
        });
    Pen link = parent_link;
    if (example.parents.size() > 6) link.width /= 2;
    for (const Point parent : example.parents) sheet.line({on_page(parent), on_page(example.position)}, link);
    examples.emplace_back(example.position, pass_of(scheme, rule));
  }

  const double radius = std::array{4.6, 4.6, 3.2, 2.0}.at(level);
  for (const Point point : old_points(scheme, level)) {
    sheet.circle(on_page(point), radius, scheme.replaces && level > 0 ? dropped_point : kept_point);
  }
  for (const Rule* rule : rules) {
    for (const NewPoint& point : new_points_of(scheme, *rule, scheme.rounds(level))) {
      draw_new_point(sheet, on_page(point.position), radius, pass_of(scheme, *rule));
    }
  }
  for (const auto& [position, pass] : examples) draw_new_point(sheet, on_page(position), radius + 2.5, pass);
  return to_drawing(std::move(sheet));
}

Drawing draw_base_key() {
  constexpr double row = 34;
  constexpr double radius = 7;
  Sketch sheet = blank_sheet(page, "The key to the diagrams");
  Point at{40, -8};
  const auto entry = [&](const char* meaning) {
    at.y += row;
    draw_label(sheet, {at.x + 38, at.y}, meaning, 20, Anchor::start);
    return at;
  };
  const auto line_entry = [&](const char* meaning, const Pen& pen) {
    const Point middle = entry(meaning);
    sheet.line({{middle.x - 20, middle.y}, {middle.x + 20, middle.y}}, pen);
  };
  sheet.circle(entry("Old point"), radius, kept_point);
  sheet.circle(entry("Old point, now dropped"), radius, dropped_point);
  for (std::size_t pass = 0; pass < pass_markers.size(); ++pass) {
    draw_new_point(sheet, entry(pass_markers.at(pass).meaning), radius, pass);
  }
  line_entry("From a parent", parent_link);
  line_entry("Edge at this level", present_edge);
  line_entry("Edge at the level before", earlier_edge);
  return to_drawing(std::move(sheet));
}

}  // namespace scarp::plots
