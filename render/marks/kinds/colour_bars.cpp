// A bar for the heights' colours, and one for each drape's.
#include "scarp/render/marks/mark.hpp"

namespace scarp::marks {
namespace {

MarkPainter plan(const FigurePlan& figure, const World& world, PageRequest& page) {
  std::vector<ColourBar> bars = figure.shows_surface ? world.material().bars() : std::vector<ColourBar>();
  if (!bars.empty() && figure.legend.height_title && world.material().height_bar())
    bars.front().title = *figure.legend.height_title;
  if (figure.is_monochrome) std::ranges::transform(bars, bars.begin(), in_grey);
  if (figure.legend.colours) page.footer.colour_bars = bars;
  return [bars](MarkContext& context) { context.annotations.colour_bars = bars; };
}

KeyUses key_uses(const PictureSettings& settings, const SceneFacts& /*facts*/) {
  return {reads_if(style_entry(settings.surface.style).shows_height || !settings.drapes.empty(),
                   "no colour here stands for a number", {"legend.colours"})};
}

}  // namespace

MarkEntry colour_bars() { return {.layer = MarkLayer::legend, .keys = {key_uses}, .plan = plan}; }

}  // namespace scarp::marks
