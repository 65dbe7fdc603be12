// The note that says how far heights are stretched.
#include <fmt/core.h>

#include "scarp/render/marks/mark.hpp"

namespace scarp::marks {
namespace {

std::optional<double> factor_of(const World& world) {
  if (!world.is_planet()) return world.land().field().transform().exaggeration();
  const std::optional<double> radius = planet_radius(*world.terrain);
  return radius ? std::optional(world.planet().sphere().radii_per_height() * *radius) : std::nullopt;
}

MarkPainter plan_exaggeration(const FigurePlan& figure, const World& world, PageRequest& page) {
  constexpr double unnoticed = 0.005;
  const double factor = factor_of(world).value_or(1);
  if (factor == 0 || std::abs(factor - 1) < unnoticed) return {};
  const std::string note = fmt::format("Vertical exaggeration {}×{}",
                                       fmt::format(fmt::runtime(factor < 100 ? "{:.3g}" : "{:.0f}"), factor),
                                       figure.view.viewing == Viewing::overhead ? " in the shading" : "");
  page.footer.add_note(note);
  if (figure.legend.shows_any()) return {};
  return [note](MarkContext& context) { context.annotations.exaggeration = note; };
}

}  // namespace

MarkEntry exaggeration() { return {.layer = MarkLayer::caption, .plan = plan_exaggeration}; }

}  // namespace scarp::marks
