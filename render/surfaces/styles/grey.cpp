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

}  // namespace

StyleEntry grey() {
  return {.name = "grey",
          .summary = "black to white by height",
          .enumerator = Style::grey,
          .keys = {"surface.albedo"},
          .sea = {DefaultSea::Rule::none},
          .shows_height = true,
          .make = make_surface<Grey>};
}

}  // namespace scarp::styles
