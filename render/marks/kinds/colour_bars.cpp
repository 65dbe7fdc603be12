// A bar for the heights' colours, and one for the drape's.
#include "scarp/render/marks/mark.hpp"

namespace scarp::marks {
namespace {

MarkPainter plan(const FigurePlan& figure, const World& world, PageRequest& page) {
  std::optional<ColourBar> heights = world.material().height_bar();
  if (heights) heights->title = figure.legend.height_title.value_or(heights->title);
  std::vector<ColourBar> bars;
  for (const std::optional<ColourBar>& bar : {heights, world.material().drape_bar()}) {
    if (!bar || !figure.shows_surface) continue;
    std::vector<Colour>& colours = bars.emplace_back(*bar).colours;
    if (figure.is_monochrome) std::ranges::transform(colours, colours.begin(), grey_of);
  }
  if (figure.legend.colours) page.footer.colour_bars = bars;
  return [bars](MarkContext& context) { context.annotations.colour_bars = bars; };
}

KeyUses key_uses(const PictureSettings& settings, const SceneFacts& /*facts*/) {
  return {reads_if(style_entry(settings.surface.style).shows_height || settings.drape.source.is_set(),
                   "no colour here stands for a number", {"legend.colours"})};
}

}  // namespace

MarkEntry colour_bars() { return {.layer = MarkLayer::legend, .keys = {key_uses}, .plan = plan}; }

}  // namespace scarp::marks
