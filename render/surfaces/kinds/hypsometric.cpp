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

void set_defaults(PictureSettings& settings, const SceneFacts& facts) {
  use_white_light(settings, facts);
  settings.water.colour = rgb(0x3f78a8);
}

KeyUses key_uses(const PictureSettings& /*settings*/, const SceneFacts& /*facts*/) {
  return {reads({"surface.ramp", "surface.albedo"})};
}

}  // namespace

StyleEntry hypsometric() {
  return {.name = "hypsometric",
          .summary = "the ramp by height",
          .enumerator = Style::hypsometric,
          .keys = {key_uses},
          .shows_height = true,
          .set_defaults = set_defaults,
          .make = make_surface<Hypsometric>};
}

}  // namespace scarp::styles
