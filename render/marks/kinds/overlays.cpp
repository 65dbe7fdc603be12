// Points, lines and areas from vector files, and their key.
#include "scarp/render/marks/overlays.hpp"

#include <fmt/core.h>

#include "scarp/render/marks/mark.hpp"

namespace scarp::marks {
namespace {

MarkPainter plan(const FigurePlan& figure, const World& world, PageRequest& page) {
  std::vector<std::pair<OverlaySettings, OverlayFeatures>> read;
  for (const OverlaySettings& overlay : figure.overlays) {
    read.emplace_back(overlay, read_overlay(overlay, MapFrame(*world.terrain)));
    if (overlay.title)
      page.footer.key.emplace_back(overlay, read.back().second.features, figure.is_monochrome);
  }
  return [overlays = std::move(read)](MarkContext& context) {
    for (int number = 0; const auto& [settings, features] : overlays) {
      const DrawnOverlay drawn = draw_overlay(context.canvas, context.projector, settings, features);
      ++number;
      for (const std::string& warning : drawn.warnings)
        context.annotations.warnings.push_back(fmt::format("Overlay {} {}", number, warning));
      context.callouts.insert(context.callouts.end(), drawn.callouts.begin(), drawn.callouts.end());
    }
  };
}

}  // namespace

MarkEntry overlays() { return {.layer = MarkLayer::overlays, .plan = plan}; }

}  // namespace scarp::marks
