#include "scarp/render/marks/mark.hpp"

#include <fmt/core.h>

#include "scarp/core/drawing/type.hpp"
#include "scarp/render/maths/lines.hpp"

namespace scarp {

PlannedMarks plan_marks(const FigurePlan& figure, const World& world) {
  std::deque<MarkEntry> entries = registry<MarkEntry>();
  std::ranges::stable_sort(entries, {}, &MarkEntry::layer);
  PageRequest request;
  std::vector<std::pair<MarkLayer, MarkPainter>> painters;
  for (const MarkEntry& entry : entries) {
    if (MarkPainter painter = entry.plan(figure, world, request))
      painters.emplace_back(entry.layer, std::move(painter));
  }
  // A figure with no legend keeps all its room for the picture.
  if (!figure.legend.shows_any()) request.footer.notes.clear();
  return {FigurePage(figure.page, std::move(request)), figure.is_monochrome, std::move(painters)};
}

Annotations draw_marks(const PlannedMarks& marks, const World& world, const View& view) {
  constexpr double least_weight = 0.32 * millimetres_per_point;  // Journals ask for lines of a quarter point.
  const FigurePage& page = marks.page;
  const MapFrame frame(*world.terrain);
  const PageProjector projector(view, world, frame, page.picture_box(), page.pixel);
  TextStyle margin_style = page.style;
  if (page.shows_sky) margin_style.halo = page.paper;
  MarkCanvas canvas(page.width(), page.height(), margin_style, page.paper, marks.is_monochrome);
  Annotations made;
  MarkContext context{canvas, projector, made,
                      std::max(line_width(page.picture.size) * page.pixel, least_weight)};
  std::vector<Callout> callouts;
  const auto paint_layers = [&](bool of_legend) {
    for (const auto& [layer, paint] : marks.painters) {
      if ((layer == MarkLayer::legend) == of_legend) paint(context);
      callouts.insert(callouts.begin(), context.callouts.begin(), context.callouts.end());
      context.callouts.clear();
    }
  };
  paint_layers(false);
  if (const int left_out = page.draw_legend(canvas, projector, projector.box()); left_out > 0) {
    made.warnings.push_back(fmt::format(
        "The picture's corners have no room for {} of their keys, arrows and labels; move them to a side.",
        left_out));
  }
  paint_layers(true);

  if (const std::size_t covered = canvas.covered(); covered > 0) {
    made.warnings.push_back(
        fmt::format("{} under a key, the arrow or the inset; give that another corner.",
                    covered == 1 ? "1 point lies" : fmt::format("{} points lie", covered)));
  }
  std::vector<const Callout*> crowded_out;
  for (const Callout& callout : callouts) {
    if (!place_callout(canvas, callout, projector.box())) crowded_out.push_back(&callout);
  }
  if (!crowded_out.empty()) {
    made.warnings.push_back(fmt::format(
        "{} of {} labels found no room, such as '{:.40}'; lower legend.font-size, or enlarge the picture.",
        crowded_out.size(), callouts.size(), plain_line(crowded_out.front()->text)));
  }
  std::for_each(context.lettering.rbegin(), context.lettering.rend(), [](const auto& write) { write(); });
  made.sketch = std::move(canvas.sketch());
  require_letters(made.sketch, "legend.font");
  return made;
}

}  // namespace scarp
