// The scene's own labels, each with a dot at its place.
#include <fmt/core.h>

#include "scarp/core/drawing/type.hpp"
#include "scarp/render/marks/mark.hpp"

namespace scarp::marks {
namespace {

constexpr double dot_ems = 0.22;

MarkPainter plan(const FigurePlan& figure, const World& world, PageRequest& /*page*/) {
  std::vector<std::pair<LabelSettings, Point>> labels;
  for (const LabelSettings& label : figure.labels)
    labels.emplace_back(label,
                        locate(*label.at, *world.terrain, fmt::format("label.{}.at", labels.size() + 1)));
  return [labels, stands_off = figure.view.viewing != Viewing::overhead](MarkContext& context) {
    const double radius = dot_ems * context.canvas.em();
    for (const auto& [label, sample] : labels) {
      const std::optional<PagePoint> seen = context.projector.locate(sample);
      if (seen && seen->shows) {
        draw_dot(context.canvas, seen->at, radius, label.colour);
        context.callouts.push_back({*label.text, {seen->at}, radius, label.colour, stands_off});
      } else {
        context.annotations.warnings.push_back(
            fmt::format("The label '{}' is left out, because its place is {}.", plain_line(*label.text),
                        seen && context.projector.box().holds(seen->at) ? "hidden" : "not in the picture"));
      }
    }
  };
}

}  // namespace

MarkEntry labels() { return {.layer = MarkLayer::labels, .plan = plan}; }

}  // namespace scarp::marks
