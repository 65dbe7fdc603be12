// A wireframe's cells as lines, with the hidden parts removed.
#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>
#include <utility>

#include "scarp/core/parallel.hpp"
#include "scarp/render/marks/mark.hpp"

namespace scarp::marks {
namespace {

using Wire = std::array<Vec3, 2>;

// Ground this close in front of a line does not hide it, so that the facets beside it do not cut into it.
constexpr float lift = 0.014f;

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
      const Ray sight = camera.ray(*place);
      const Point on_page = projector.on_page(*place);
      return PagePoint{on_page, projector.box().holds(on_page) &&
                                    !plane.hides(sight, (at - sight.origin).length() - lift)};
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
  const std::vector<Wire> wires = cell_wires(facets, plane, base);
  const auto on_wire = [&](int index, float along) {
    return wires[index][0] * (1 - along) + wires[index][1] * along;
  };
  canvas.sketch().lines(unhidden(projector, wires.size(), 1, on_wire), pen(settings.width));

  if (settings.base_width == 0) return;
  constexpr int base_steps = 256;  // As many as there can be cells across.
  const auto on_base = [&](int index, float along) {
    const auto& [from, to] = facets.base_edges[index];
    return on_ground(plane.land().field(), part_way(from, to, along));
  };
  canvas.sketch().lines(unhidden(projector, facets.base_edges.size(), base_steps, on_base),
                        pen(settings.base_width));
}

MarkPainter plan(const FigurePlan& figure, const World& /*world*/, PageRequest& /*page*/) {
  if (!figure.view.shows_cells) return {};
  return [settings = figure.wireframe, base = figure.base](MarkContext& context) {
    Sketch& sketch = context.canvas.sketch();
    draw_wires(context.canvas, context.projector, settings, base);
    context.annotations.wires = std::exchange(sketch, {sketch.width, sketch.height});
  };
}

}  // namespace

MarkEntry wires() { return {.layer = MarkLayer::wires, .plan = plan}; }

}  // namespace scarp::marks
