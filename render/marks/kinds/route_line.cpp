// The route of a profile on any other view, with the names of its ends.
#include <fmt/core.h>

#include "scarp/core/drawing/type.hpp"
#include "scarp/render/marks/mark.hpp"
#include "scarp/render/views/profile.hpp"

namespace scarp::marks {
namespace {

constexpr double line_points = 0.7;
constexpr double end_dot_ems = 0.22;

MarkPainter plan_route_line(const FigurePlan& figure, const World& world, PageRequest& /*page*/) {
  const auto& along = added_table<AlongSettings>(figure.added, "view");
  if (!along.route) return {};
  return [route = trace_route(*along.route, *world.terrain),
          names = along.end_names()](MarkContext& context) {
    const MapFrame& frame = context.projector.frame();
    std::vector<Polyline> on_terrain;
    for (std::size_t i = 1; i < route.points.size(); ++i) {
      const Point from = route.points[i - 1].sample;
      const Point to = route.points[i].sample;
      const bool crosses_seam = 2 * std::abs(to.x - from.x) > frame.size().width;
      if (!route.points[i].starts_line && !crosses_seam && frame.covers(from) && frame.covers(to))
        add_step(from, to, on_terrain);
    }
    const std::vector<Polyline> runs = context.projector.showing(on_terrain);
    for (const Polyline& run : runs) context.canvas.take(run, Occupancy::by_line);
    draw_cased(context.canvas.sketch(), runs,
               {.stroke = black_ink, .width = line_points * millimetres_per_point}, white_paper);
    std::vector<std::string>& warnings = context.annotations.warnings;
    warnings.insert(warnings.end(), route.notes.begin(), route.notes.end());
    const double radius = end_dot_ems * context.canvas.em();
    for (const auto& [name, end] :
         {std::pair(names[0], route.points.front()), {names[1], route.points.back()}}) {
      if (name.empty()) continue;
      if (const std::optional<PagePoint> seen = context.projector.locate(end.sample); seen && seen->shows) {
        draw_dot(context.canvas, seen->at, radius, black_ink);
        context.callouts.push_back({name, {seen->at}, radius});
      } else {
        warnings.push_back(
            fmt::format("The route's end {} is hidden or out of the picture.", plain_line(name)));
      }
    }
  };
}

KeyUses route_line_key_uses(const PictureSettings& settings, const SceneFacts& /*facts*/) {
  return {ignores_if(!added_table<AlongSettings>(settings.added, "view").route, "there is no view.along",
                     {"view.ends"})};
}

}  // namespace

/// Under the overlays, so that one of the same route gives it a colour.
MarkEntry route_line() {
  return {.layer = MarkLayer::graticule,
          .keys = {route_line_key_uses, table_of<AlongSettings>("view")},
          .plan = plan_route_line};
}

}  // namespace scarp::marks
