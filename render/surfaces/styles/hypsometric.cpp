// Coloured by height along `surface.ramp`, as in an atlas.
#include "scarp/render/surfaces/style.hpp"
#include "scarp/render/surfaces/tinted.hpp"

namespace scarp::styles {
namespace {

class Hypsometric final : public TintedSurface {
 public:
  Hypsometric(const SurfaceSettings& settings, const Substrate& /*substrate*/)
      : TintedSurface(settings.ramp, settings.albedo) {}
};

void suit(const StyleDefaults& defaults) {
  defaults.use_white_light();
  defaults.water.colour = rgb(0x3f78a8);
}

}  // namespace

StyleEntry hypsometric() {
  return {.name = "hypsometric",
          .summary = "the ramp by height",
          .enumerator = Style::hypsometric,
          .keys = {"surface.ramp", "surface.albedo"},
          .shows_height = true,
          .suit = suit,
          .make = make_surface<Hypsometric>};
}

}  // namespace scarp::styles
