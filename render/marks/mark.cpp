#include "scarp/render/marks/mark.hpp"

#include <fmt/core.h>

#include "scarp/core/drawing/type.hpp"
#include "scarp/render/maths/lines.hpp"

namespace scarp {

PlannedMarks plan_marks(const FigurePlan& figure, const World& world) {
  std::deque<MarkEntry> entries = registry<MarkEntry>();
  std::ranges::stable_sort(entries, {}, &MarkEntry::layer);
  PageRequest request;
  std::vector<MarkPainter> painters;
  for (const MarkEntry& entry : entries) {
    if (MarkPainter painter = entry.plan(figure, world, request)) painters.push_back(std::move(painter));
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
  MarkCanvas canvas(page.width(), page.height(), page.style, page.paper, marks.is_monochrome);
  Annotations made;
  MarkContext context{canvas, projector, made,
                      std::max(line_width(page.picture.size) * page.pixel, least_weight)};
  std::vector<Callout> callouts;
  for (const MarkPainter& paint : marks.painters) {
    paint(context);
    callouts.insert(callouts.begin(), context.callouts.begin(), context.callouts.end());
    context.callouts.clear();
  }
  const Point corner{0, projector.box().bottom + page.margin_below};
  if (page.footer.draw(canvas.sketch(), corner, page.width(), page.style, context.footer_scale) > 0)
    canvas.take({0, corner.y + canvas.em() / 2, page.width(), page.height()});

  int crowded_out = 0;
  for (const Callout& callout : callouts)
    crowded_out += place_callout(canvas, callout, projector.box()) ? 0 : 1;
  if (crowded_out > 0) {
    made.warnings.push_back(
        fmt::format("{} of {} labels found no room; lower legend.font-size, or enlarge the picture.",
                    crowded_out, callouts.size()));
  }
  std::for_each(context.lettering.rbegin(), context.lettering.rend(), [](const auto& write) { write(); });
  made.sketch = std::move(canvas.sketch());
  require_letters(made.sketch, "legend.font");
  return made;
}

}  // namespace scarp
