// A bar for the heights' colours, and one for each drape's.
#include "scarp/render/marks/mark.hpp"

namespace scarp::marks {
namespace {

MarkPainter plan_colour_bars(const FigurePlan& figure, const World& world, PageRequest& page) {
  std::vector<ColourBar> bars = figure.shows_surface ? world.material().bars() : std::vector<ColourBar>();
  if (!bars.empty() && figure.legend.height_title && world.material().height_bar())
    bars.front().title = *figure.legend.height_title;
  if (figure.is_monochrome) std::ranges::transform(bars, bars.begin(), in_grey);
  const std::vector<PagePosition>& corners = figure.legend.colours_corner;
  for (std::size_t i = 0; figure.legend.colours && i < bars.size(); ++i)
    page.legend.push_back(bar_item(bars[i], corners[std::min(i, corners.size() - 1)]));
  return [bars](MarkContext& context) { context.annotations.colour_bars = bars; };
}

KeyUses colour_bars_key_uses(const PictureSettings& settings, const SceneFacts& /*facts*/) {
  return {reads_if(style_entry(settings.surface.style).shows_height || !settings.drapes.empty(),
                   "no colour here stands for a number", {"legend.colours"}),
          reads_if(settings.legend.colours, "legend.colours is false", {"legend.colours-corner"})};
}

}  // namespace

MarkEntry colour_bars() {
  return {.layer = MarkLayer::legend, .keys = {colour_bars_key_uses}, .plan = plan_colour_bars};
}

}  // namespace scarp::marks
