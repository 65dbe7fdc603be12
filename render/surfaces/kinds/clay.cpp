// Plain and matte, so that only shape shows.
#include "scarp/render/surfaces/style.hpp"

namespace scarp::styles {
namespace {

class Clay final : public Surface {
 public:
  Clay(const SurfaceSettings& settings, const Substrate& /*substrate*/)
      : albedo_(static_cast<float>(settings.albedo)) {}

  Rgb from_afar(float /*altitude*/, const Vec3& /*normal*/) const override { return albedo_; }
  Rgb cut_face(const Vec3& /*position*/, float /*depth*/) const override { return albedo_; }

 private:
  Rgb albedo_;
};

void set_clay_defaults(PictureSettings& settings, const SceneFacts& facts) {
  use_white_light(settings, facts);
  if (!facts.view.is_outdoors()) return;
  // It has only its shading to show shape by, so it takes less from the sky, and its sun is more aside.
  settings.sky.radiance = 0.17;
  settings.sun.irradiance = 4.2;
  settings.sun.azimuth = 252;
}

}  // namespace

StyleEntry clay() {
  return {.name = "clay",
          .summary = "plain matte",
          .enumerator = Style::clay,
          .keys = {always({reads({"surface.albedo"})})},
          .sea = {DefaultSea::Rule::own_coast},
          .set_defaults = set_clay_defaults,
          .make = make_surface<Clay>};
}

}  // namespace scarp::styles
