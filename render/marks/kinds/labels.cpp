// The scene's own labels, each with a dot at its place, or in a corner or at a side.
#include <fmt/core.h>

#include "scarp/core/drawing/type.hpp"
#include "scarp/render/marks/mark.hpp"

namespace scarp::marks {
namespace {

constexpr double dot_ems = 0.22;

LegendItem label_item(const LabelSettings& label, bool is_grey) {
  return {*label.corner, LegendItem::Kind::label, [label, is_grey](const LegendRoom& room) {
            TextStyle style = room.style;
            if (room.is_row()) style.anchor = Anchor::middle;
            if (label.colour) style.colour = is_grey ? grey_of(*label.colour) : *label.colour;
            // One that is like the paper needs a halo of ink.
            if (halo_for(style.colour) == room.style.colour) style.halo = room.style.colour;
            return text_block(*label.text, style,
                              room.is_corner() ? room.projector->box().width() / 2 : room.width);
          }};
}

MarkPainter plan_labels(const FigurePlan& figure, const World& world, PageRequest& page) {
  std::vector<std::pair<LabelSettings, Point>> labels;
  for (int number = 1; const LabelSettings& label : figure.labels) {
    const std::string key = fmt::format("label.{}.at", number++);
    if (label.at) {
      labels.emplace_back(label, locate(*label.at, *world.terrain, key));
    } else {
      page.legend.push_back(label_item(label, figure.is_monochrome));
    }
  }
  return [labels, stands_off = figure.view.viewing != Viewing::overhead](MarkContext& context) {
    const double radius = dot_ems * context.canvas.em();
    for (const auto& [label, sample] : labels) {
      const std::optional<PagePoint> seen = context.projector.locate(sample);
      const Colour colour = label.colour.value_or(black_ink);
      if (seen && seen->shows) {
        draw_dot(context.canvas, seen->at, radius, colour);
        context.callouts.push_back({*label.text, {seen->at}, radius, colour, stands_off, label.corner});
      } else {
        context.annotations.warnings.push_back(
            fmt::format("The label '{}' is left out, because its place is {}.", plain_line(*label.text),
                        seen && context.projector.box().holds(seen->at) ? "hidden" : "not in the picture"));
      }
    }
  };
}

}  // namespace

MarkEntry labels() { return {.layer = MarkLayer::labels, .plan = plan_labels}; }

}  // namespace scarp::marks
