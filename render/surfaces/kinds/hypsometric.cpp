// Coloured by height along `surface.ramp`, as in an atlas.
#include "scarp/render/surfaces/style.hpp"
#include "scarp/render/surfaces/tinted.hpp"

namespace scarp::styles {
namespace {

std::unique_ptr<Surface> make_hypsometric(const SurfaceSettings& settings, const Substrate& substrate) {
  return std::make_unique<TintedSurface>(settings.ramp, substrate.heights, settings.albedo);
}

void set_hypsometric_defaults(PictureSettings& settings, const SceneFacts& facts) {
  use_white_light(settings, facts);
  settings.water.colour = rgb(0x3f78a8);
}

}  // namespace

StyleEntry hypsometric() {
  return {.name = "hypsometric",
          .summary = "the ramp by height",
          .enumerator = Style::hypsometric,
          .keys = {always({reads({"surface.ramp", "surface.albedo"})})},
          .shows_height = true,
          .set_defaults = set_hypsometric_defaults,
          .make = make_hypsometric};
}

}  // namespace scarp::styles
