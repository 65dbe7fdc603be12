// From black at the lowest to white at the highest, with no sea: a height map.
#include "scarp/render/surfaces/style.hpp"
#include "scarp/render/surfaces/tinted.hpp"

namespace scarp::styles {
namespace {

std::unique_ptr<Surface> make_grey(const SurfaceSettings& settings, const Substrate& substrate) {
  return std::make_unique<TintedSurface>(named_ramp("grey"), substrate.heights, settings.albedo);
}

}  // namespace

StyleEntry grey() {
  return {.name = "grey",
          .summary = "black to white by height",
          .enumerator = Style::grey,
          .keys = {always({reads({"surface.albedo"})})},
          .sea = {DefaultSea::Rule::none},
          .shows_height = true,
          .make = make_grey};
}

}  // namespace scarp::styles
