// A plane under the open sky, as a cut block or as a landscape.
#include "scarp/render/views/oblique.hpp"

namespace scarp::views {
namespace {

void set_mountain_defaults(PictureSettings& settings, const SceneFacts& /*facts*/) {
  if (settings.view.base != Base::landscape) return;
  settings.camera.elevation = 7.5;
  settings.camera.fov = 36;
  settings.sun.elevation = 19;
  settings.image.background.kind = Background::Kind::sky;
}

}  // namespace

ViewEntry mountain() {
  return {.name = "mountain",
          .summary = "a plane, path-traced",
          .enumerator = ViewKind::mountain,
          .traits = {Viewing::oblique},
          .keys = {always({reads(oblique_camera_keys()), reads(tracing_keys()),
                           reads({"clouds", "mist", "view.normals", "water.waves"})})},
          .set_defaults = set_mountain_defaults,
          .make = [](const ViewPlan& plan, const World& world) -> std::unique_ptr<View> {
            return std::make_unique<ObliqueView>(plan, world);
          }};
}

}  // namespace scarp::views
