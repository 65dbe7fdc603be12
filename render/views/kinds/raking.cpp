// Seen from straight above in a low light, a fold is a straight step in brightness.
#include "scarp/render/views/maps.hpp"

namespace scarp::views {
namespace {

KeyUses key_uses(const PictureSettings& /*settings*/, const SceneFacts& /*facts*/) {
  return {reads(tracing_keys()), reads({"view.normals"})};
}

/// The sun is along none of the lattices' lines, and light that bounced would only flatten the steps.
void set_defaults(PictureSettings& settings, const SceneFacts& /*facts*/) {
  settings.sun = {.azimuth = 320, .elevation = 19, .irradiance = 5.4, .angle = 4};
  settings.sky = {.model = SkyModel::uniform, .radiance = 0.04};
  settings.image.tone = Tone::linear;
  settings.image.bounces = 1;
}

}  // namespace

ViewEntry raking() {
  return {.name = "raking",
          .summary = "clay from above in a low light, to show creases",
          .enumerator = ViewKind::raking,
          .traits = {.viewing = Viewing::overhead, .is_diagram = true},
          .keys = {key_uses},
          .set_defaults = set_defaults,
          .make = [](const ViewPlan& plan, const World& world) {
            return traced_map(plan, world, MapLight::as_it_falls);
          }};
}

}  // namespace scarp::views
