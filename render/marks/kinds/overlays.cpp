// Points, lines and areas from vector files, and their bars and keys.
#include "scarp/render/marks/overlays.hpp"

#include <fmt/core.h>

#include <utility>

#include "scarp/render/marks/mark.hpp"
#include "scarp/render/marks/overlay_key.hpp"

namespace scarp::marks {
namespace {

/// Asks the camera to frame the points that stand at their own height.
void add_reach(const StyledOverlay& overlay, const TerrainTransform& transform, PageRequest& page) {
  for (const std::optional<MarkStyle>& style : overlay.styles) {
    if (!style || !style->height) continue;
    const double z = transform.z(*style->height);
    const Bounds so_far = page.reach.value_or(Bounds{z, z});
    page.reach = {std::min(so_far.min, z), std::max(so_far.max, z)};
  }
}

MarkPainter plan_overlays(const FigurePlan& figure, const World& world, PageRequest& page) {
  std::vector<std::shared_ptr<const StyledOverlay>> read;
  std::vector<ColourBar> bars;
  for (OverlaySettings settings : figure.overlays) {
    const bool is_flattened = figure.view.viewing != Viewing::oblique && std::exchange(settings.height, {});
    const auto overlay = std::make_shared<StyledOverlay>(settings, MapFrame(*world.terrain),
                                                         figure.is_monochrome, halo_for(figure.page.paper));
    if (is_flattened)
      overlay->found.notes.emplace_back(
          "has its points on the ground, since only an oblique view shows heights.");
    if (settings.height) add_reach(*overlay, world.land().field().transform(), page);
    // Overlays on one scale share a bar.
    if (overlay->bar && std::ranges::count(bars, overlay->bar->first) == 0)
      page.legend.push_back(bar_item(bars.emplace_back(overlay->bar->first), overlay->bar->second));
    for (const OverlayKey& key : overlay->keys) {
      page.legend.push_back(
          {key.position, key.title.empty() ? LegendItem::Kind::entry : LegendItem::Kind::key,
           [overlay, key](const LegendRoom& room) { return draw_key(*overlay, key, room); }});
    }
    read.push_back(overlay);
  }
  return [overlays = std::move(read)](MarkContext& context) {
    for (int number = 0; const auto& overlay : overlays) {
      const DrawnOverlay drawn = draw_overlay(context.canvas, context.projector, *overlay);
      ++number;
      for (const std::string& warning : drawn.warnings)
        context.annotations.warnings.push_back(fmt::format("Overlay {} {}", number, warning));
      context.callouts.insert(context.callouts.end(), drawn.callouts.begin(), drawn.callouts.end());
    }
  };
}

}  // namespace

MarkEntry overlays() { return {.layer = MarkLayer::overlays, .plan = plan_overlays}; }

}  // namespace scarp::marks
