// From black at the lowest to white at the highest, with no sea: a height map.
#include "scarp/render/surfaces/style.hpp"
#include "scarp/render/surfaces/tinted.hpp"

namespace scarp::styles {
namespace {

class Grey final : public TintedSurface {
 public:
  Grey(const SurfaceSettings& settings, const Substrate& /*substrate*/)
      : TintedSurface(named_ramp("grey"), settings.albedo) {}
};

KeyUses key_uses(const PictureSettings& /*settings*/, const SceneFacts& /*facts*/) {
  return {reads({"surface.albedo"})};
}

}  // namespace

StyleEntry grey() {
  return {.name = "grey",
          .summary = "black to white by height",
          .enumerator = Style::grey,
          .keys = {key_uses},
          .sea = {DefaultSea::Rule::none},
          .shows_height = true,
          .make = make_surface<Grey>};
}

}  // namespace scarp::styles
