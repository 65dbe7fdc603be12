// x and y along the near edges of a block's floor, and height up the corner that is furthest left.
#include <algorithm>
#include <array>
#include <cmath>

#include "scarp/core/drawing/type.hpp"
#include "scarp/render/marks/axis_scale.hpp"
#include "scarp/render/marks/mark.hpp"

namespace scarp::marks {
namespace {

constexpr float head_on = 0.01f;      // Radians.
constexpr double shortest_ems = 1.5;  // An axis that is seen more nearly end on is left out.

/// A straight edge of the world, and the values at its ends.
struct Edge {
  Vec3 from;
  Vec3 to;
  Bounds values;

  Vec3 at(double value) const {
    return from + (to - from) * static_cast<float>((value - values.min) / (values.max - values.min));
  }
};

/// Under a close camera, only the part that is in the picture.
void draw_edge(MarkCanvas& canvas, const PageProjector& projector, Point from, Point to) {
  std::vector<Polyline> runs;
  projector.follow(
      [&](double along) {
        const Point at = part_way(from, to, along);
        return PagePoint{at, projector.box().holds(at)};
      },
      1, runs);
  canvas.sketch().lines(projector.tidied(std::move(runs)), canvas.rule());
}

void draw_level_axis(MarkCanvas& canvas, const PageProjector& projector, const Edge& edge,
                     const AxisScale& scale) {
  const double em = canvas.em();
  const std::optional<Point> from = projector.project(edge.from);
  const std::optional<Point> to = projector.project(edge.to);
  const std::optional<Point> inside = projector.project(Vec3(0, 0, edge.from.z));
  if (!from || !to || !inside || distance_between(*from, *to) < shortest_ems * em) return;
  const Point way = way_between(*from, *to);
  // Under a level camera the floor is a line, and its outside is below.
  const double aside = (from->x - inside->x) * -way.y + (from->y - inside->y) * way.x;
  const double sign = std::copysign(1.0, std::abs(aside) > em / 10 ? aside : way.x);
  const Point outward{-way.y * sign, way.x * sign};

  TextStyle style = canvas.margin_style();
  style.angle = reading_angle(way);
  draw_edge(canvas, projector, *from, *to);
  const double step = scale.step_for(edge.values.min, edge.values.max, distance_between(*from, *to), style);
  for (const double value : multiples(step, edge.values.min, edge.values.max)) {
    const Point foot = projector.project(edge.at(value)).value_or(*from);
    if (!projector.box().holds(foot)) continue;
    canvas.sketch().line({foot, moved(foot, outward, tick_ems * em)}, canvas.rule());
    canvas.write_about(moved(foot, outward, to_numbers_ems * em), scale.label(value, step), style);
  }
  canvas.write_near(moved(part_way(*from, *to, 0.5), outward, to_title_ems * em), outward, 1.5, scale.title,
                    style);
}

void draw_height_axis(MarkCanvas& canvas, const PageProjector& projector, const Edge& edge, float floor,
                      const std::string& name) {
  constexpr double apart_ems = 1.25;
  const double em = canvas.em();
  const std::optional<Point> foot = projector.project(Vec3(edge.from.x, edge.from.y, floor));
  const std::optional<Point> from = projector.project(edge.from);
  const std::optional<Point> to = projector.project(edge.to);
  const double span = edge.values.max - edge.values.min;
  if (!foot || !from || !to || span == 0 || distance_between(*from, *to) < em / 10) return;

  const double least = span * apart_ems * em / distance_between(*from, *to);
  double step = round_below(std::max(least, span / 6));
  if (step < least) step = next_round(step);
  std::vector<double> values = multiples(step, edge.values.min, edge.values.max);
  // Low relief has no room for round numbers, but its top can still be named.
  if (values.size() < 2) {
    step = round_below(span / 50);
    values = {edge.values.max, edge.values.min};
  }
  draw_edge(canvas, projector, *foot, *to);
  TextStyle style = canvas.margin_style();
  style.anchor = Anchor::end;
  double left = std::min(from->x, to->x);
  for (const double value : values) {
    const Point at = projector.project(edge.at(value)).value_or(*from);
    const Point baseline{at.x - (tick_ems + 0.2) * em, at.y + style.half_height()};
    const std::string label = number_label(value, step);
    if (!projector.box().holds(at) || !canvas.write(baseline, label, style)) continue;
    canvas.sketch().line({at, {at.x - tick_ems * em, at.y}}, canvas.rule());
    left = std::min(left, baseline.x - text_width(label, style));
  }
  const std::string& unit = projector.world().material().unit;
  style.angle = -90;
  const std::string title = with_unit(name, unit);
  canvas.write_near({left - 0.95 * em, (from->y + to->y) / 2}, {0, 1}, text_width(title, style) / em / 2,
                    title, style);
}

void draw_block_axes(MarkCanvas& canvas, const PageProjector& projector, const std::string& height_title,
                     const std::optional<Bounds>& reach) {
  if (!projector.view().camera()) return;
  const MapFrame& frame = projector.frame();
  const TerrainTransform& transform = projector.world().land().field().transform();
  const float base = projector.world().planar().traced.get()->bounds().min.z;
  const auto lowest = static_cast<float>(reach ? std::min(reach->min, 0.0) : 0);
  const auto highest =
      static_cast<float>(reach ? std::max<double>(reach->max, transform.top) : transform.top);
  const float floor = std::min(base, lowest);
  const Vec2 half = transform.half_extent;
  const MapPoint first = frame.coordinates_of({0, 0});
  const MapPoint last = frame.coordinates_of({frame.size().width - 1.0, frame.size().height - 1.0});
  const Camera& camera = *projector.view().camera();

  const std::array<Vec2, 4> corners = {half, -half, Vec2(half.x, -half.y), Vec2(-half.x, half.y)};
  const Vec2 left = *std::ranges::min_element(corners, {}, [&](const Vec2& corner) {
    // Of two that are level, the nearer.
    const Point at = projector.project(Vec3(corner.x, corner.y, floor)).value_or(Point{HUGE_VAL, 0});
    return at.x - head_on * at.y;
  });
  const Bounds heights{transform.height_at(lowest),
                       highest > transform.top ? transform.height_at(highest) : transform.range.max};
  draw_height_axis(canvas, projector, {{left.x, left.y, lowest}, {left.x, left.y, highest}, heights}, floor,
                   height_title);

  // Where the nearer wall faces away, the block would hide its foot, so the axis goes along the top.
  const auto z_for = [&](const Vec3& outward, float out) {
    const std::optional<Vec2> place = camera.place_of(outward * out + zenith * floor);
    return place && camera.ray(*place).direction.dot(outward) > 1e-3f ? transform.top : floor;
  };
  // Seen head on, the axis that runs away takes the right-hand side, clear of the heights.
  const Vec2 eye = Vec2(camera.eye().x, camera.eye().y) + Vec2(-camera.eye().y, camera.eye().x) * head_on;
  const Vec2 side(std::copysign(1.f, eye.x), std::copysign(1.f, eye.y));
  const Vec2 near = half * side;
  const float z_east = z_for({0, side.y, 0}, half.y);
  const float z_north = z_for({side.x, 0, 0}, half.x);
  // Points below the block hang in a frame, whose near edges carry the axes.
  for (const Vec2& corner : corners) {
    const std::optional<Point> top = projector.project(Vec3(corner.x, corner.y, base));
    const std::optional<Point> foot = projector.project(Vec3(corner.x, corner.y, floor));
    if (floor < base && corner != -near && top && foot) draw_edge(canvas, projector, *top, *foot);
  }
  const bool in_degrees = frame.georeference().in_degrees;
  draw_level_axis(canvas, projector, {{-half.x, near.y, z_east}, {half.x, near.y, z_east}, {first.x, last.x}},
                  east_scale(frame, in_degrees));
  draw_level_axis(canvas, projector,
                  {{near.x, -half.y, z_north}, {near.x, half.y, z_north}, {last.y, first.y}},
                  north_scale(frame, in_degrees));
}

MarkPainter plan_block_axes(const FigurePlan& figure, const World& world, PageRequest& page) {
  if (!figure.legend.axes || figure.view.viewing != Viewing::oblique || figure.base == Base::landscape)
    return {};
  page.margins = {4.4, 0.6, 2.2, 2.8};
  page.footer.add_note(system_code(MapFrame(*world.terrain)));
  return [title = figure.legend.height_title.value_or("Height"), reach = page.reach](MarkContext& context) {
    draw_block_axes(context.canvas, context.projector, title, reach);
  };
}

KeyUses block_axes_key_uses(const PictureSettings& settings, const SceneFacts& facts) {
  return {ignores_if(facts.view.viewing == Viewing::oblique && settings.view.base == Base::landscape,
                     "a landscape has no edges to put axes on", {"legend.axes"})};
}

}  // namespace

MarkEntry block_axes() {
  return {.layer = MarkLayer::axes, .keys = {block_axes_key_uses}, .plan = plan_block_axes};
}

}  // namespace scarp::marks
