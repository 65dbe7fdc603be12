// A wireframe's cells and silhouettes as lines, with the hidden parts removed.
#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>
#include <map>
#include <utility>

#include "scarp/core/parallel.hpp"
#include "scarp/render/marks/mark.hpp"

namespace scarp::marks {
namespace {

using Wire = std::array<Vec3, 2>;

// Ground this close in front of a line does not hide it, so that the facets beside it do not cut into it.
constexpr float lift = 0.014f;

// A ray to a silhouette grazes the ground for a long way, so every line is looked for this far above it.
constexpr float clearance = 0.0006f;

/// The ground at a place in samples. On the rim of a hole it is a vertex close by; further in, NaN.
Vec3 on_ground(const HeightField& field, Point sample) {
  const Vec2 place = field.transform().position(sample);
  Vec3 ground(place.x, place.y, field.height_at(place.x, place.y));
  const GridCell cell = field.cell_at(place.x, place.y);
  for (int i = 0; i < 16 && std::isnan(ground.z); ++i) {
    ground.z = field
                   .vertex(std::clamp(cell.column - 1 + i % 4, 0, field.size().width - 1),
                           std::clamp(cell.row - 1 + i / 4, 0, field.size().height - 1))
                   .z;
  }
  return ground;
}

std::vector<Wire> cell_wires(const Facets& facets, const TracedPlane& plane, Base base) {
  const HeightField& field = plane.land().field();
  const float floor = plane.bounds().min.z;
  std::vector<Wire> wires;
  const auto hang_from = [&](const Vec3& top) {
    if (base == Base::block) wires.push_back({top, Vec3(top.x, top.y, floor)});
  };
  for (const auto& [from, to] : facets.edges) {
    const Wire wire = {on_ground(field, from), on_ground(field, to)};
    const bool has_ground = !std::isnan(on_ground(field, part_way(from, to, 0.5)).z);
    if (has_ground) wires.push_back(wire);
    // An edge that runs into a hole marks a corner of its wall.
    if (!has_ground) std::ranges::for_each(wire, hang_from);
  }
  for (const Quad& wall : side_walls(field, floor)) {
    wires.push_back({wall[0], wall[1]});
    if (base == Base::block) wires.push_back({wall[3], wall[2]});
  }
  for (const int row : {0, field.size().height - 1}) {
    for (const int column : {0, field.size().width - 1}) hang_from(field.vertex(column, row));
  }
  return wires;
}

/// Of wires that lie one behind another in the picture, as all the rows of a profile do, keeps the nearest.
std::vector<Wire> without_repeats(const std::vector<Wire>& wires, const Camera& camera) {
  constexpr float steps_per_pixel = 16;
  const auto snapped = [](float pixels) { return std::round(steps_per_pixel * pixels); };
  std::vector<Wire> kept;  // In their own order, so that they still join into long lines.
  std::map<std::array<float, 4>, std::size_t> by_ends;
  for (const Wire& wire : wires) {
    const auto from = camera.place_of(wire[0]);
    const auto to = camera.place_of(wire[1]);
    std::size_t index = kept.size();
    if (from && to && !std::isnan(wire[0].z + wire[1].z))
      index = by_ends.try_emplace({snapped(from->x), snapped(from->y), snapped(to->x), snapped(to->y)}, index)
                  .first->second;
    if (index == kept.size()) kept.push_back(wire);
    if ((wire[0] - kept[index][0]).dot(camera.forward()) < 0) kept[index] = wire;
  }
  return kept;
}

/// The segments, in samples, along which the surface turns out of sight within a cell.
std::vector<std::array<Point, 2>> silhouettes(const Facets& facets, const HeightField& field,
                                              const Camera& camera) {
  // Its sign tells which side of the triangle the camera sees, at the first corner. NaN over a hole.
  const auto facing = [&](Point at, Point next, Point last) {
    const Vec3 here = on_ground(field, at);
    const Vec3 sight = here - camera.ray_to(here).origin;
    const Vec3 normal = (on_ground(field, next) - here).cross(on_ground(field, last) - here);
    constexpr float edge_on = 1e-4f;  // Radians, within which rounding would choose the side.
    return std::abs(normal.dot(sight)) < edge_on * normal.length() * sight.length() ? 0 : normal.dot(sight);
  };
  std::vector<std::array<Point, 2>> found;
  for (const auto& [from, to] : facets.spokes) {
    constexpr double aside = 0.4;  // Of the spoke's length, which stays within the facets beside it.
    const Point middle = part_way(from, to, 0.5);
    const Point across{from.y - to.y, to.x - from.x};
    if (facing(from, to, moved(middle, across, aside)) * facing(from, moved(middle, across, -aside), to) < 0)
      found.push_back({from, to});
  }
  for (const std::array<Point, 4>& square : facets.squares) {
    // Along each side of a bilinear patch it is linear.
    const auto at_corner = [&](int n) {
      return facing(square[n % 4], square[(n + 1) % 4], square[(n + 3) % 4]);
    };
    std::vector<Point> turns;
    for (int n = 0; n < 4; ++n) {
      const auto [start, end] = std::pair(at_corner(n), at_corner(n + 1));
      if (start * end < 0) turns.push_back(part_way(square[n], square[(n + 1) % 4], start / (start - end)));
    }
    if (turns.size() == 2) found.push_back({turns[0], turns[1]});
  }
  return found;
}

/// The parts that show of `count` curves, where `point(index, along)` is NaN off the ground.
template <class Curves>
std::vector<Polyline> unhidden(const PageProjector& projector, std::size_t count, int steps,
                               const Curves& point) {
  const Camera& camera = *projector.view().camera();
  const TracedPlane& plane = *projector.world().planar().traced.get();
  std::vector<std::vector<Polyline>> found(count);
  parallel_for(static_cast<int>(count), [&](int index) {
    const PageCurve curve = [&](double along) -> std::optional<PagePoint> {
      const Vec3 at = point(index, static_cast<float>(along));
      const std::optional<Vec2> place = std::isnan(at.z) ? std::nullopt : camera.place_of(at);
      if (!place) return std::nullopt;
      const float ground = plane.land().field().facet_height(at.x, at.y);
      const Vec3 above(at.x, at.y, (ground > at.z && ground < at.z + lift ? ground : at.z) + clearance);
      const Ray sight = camera.ray_to(above);
      const Point on_page = projector.on_page(*place);
      return PagePoint{on_page, projector.box().holds(on_page) &&
                                    !plane.hides(sight, (above - sight.origin).length() - lift)};
    };
    projector.follow(curve, steps, found[index]);
  });
  std::vector<Polyline> runs;
  for (std::vector<Polyline>& some : found) std::ranges::move(some, std::back_inserter(runs));
  return projector.tidied(std::move(runs));
}

void draw_wires(MarkCanvas& canvas, const PageProjector& projector, const WireframeSettings& settings,
                Base base) {
  const Facets& facets = *projector.world().planar().facets;
  const TracedPlane& plane = *projector.world().planar().traced.get();
  const auto pen = [&](double thousandths) {
    return Pen{.stroke = canvas.printed(settings.colour),
               .width = thousandths * canvas.sketch().width / 1000};
  };
  const std::vector<Wire> wires =
      without_repeats(cell_wires(facets, plane, base), *projector.view().camera());
  const auto on_wire = [&](int index, float along) {
    return wires[index][0] * (1 - along) + wires[index][1] * along;
  };
  canvas.sketch().lines(unhidden(projector, wires.size(), 1, on_wire), pen(settings.width));

  const auto draw_on_ground = [&](const std::vector<std::array<Point, 2>>& lines, int steps, double width) {
    const auto on_line = [&](int index, float along) {
      return on_ground(plane.land().field(), part_way(lines[index][0], lines[index][1], along));
    };
    if (!lines.empty()) canvas.sketch().lines(unhidden(projector, lines.size(), steps, on_line), pen(width));
  };
  draw_on_ground(silhouettes(facets, plane.land().field(), *projector.view().camera()), 1, settings.width);
  constexpr int base_steps = 256;  // As many as there can be cells across.
  if (settings.base_width > 0) draw_on_ground(facets.base_edges, base_steps, settings.base_width);
}

MarkPainter plan_wires(const FigurePlan& figure, const World& /*world*/, PageRequest& /*page*/) {
  if (!figure.view.shows_cells) return {};
  return [settings = figure.wireframe, base = figure.base](MarkContext& context) {
    Sketch& sketch = context.canvas.sketch();
    draw_wires(context.canvas, context.projector, settings, base);
    context.annotations.wires = std::exchange(sketch, {sketch.width, sketch.height});
  };
}

}  // namespace

MarkEntry wires() { return {.layer = MarkLayer::wires, .plan = plan_wires}; }

}  // namespace scarp::marks
