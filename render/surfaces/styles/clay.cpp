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

void suit(const StyleDefaults& defaults) {
  defaults.use_white_light();
  if (defaults.view != ViewKind::mountain) return;
  // It has only its shading to show shape by, so it takes less from the sky, and its sun is more aside.
  defaults.sky.radiance = 0.17;
  defaults.sun.irradiance = 4.2;
  defaults.sun.azimuth = 252;
}

}  // namespace

StyleEntry clay() {
  return {.name = "clay",
          .summary = "plain matte",
          .enumerator = Style::clay,
          .keys = {"surface.albedo"},
          .sea = {DefaultSea::Rule::own_coast},
          .suit = suit,
          .make = make_surface<Clay>};
}

}  // namespace scarp::styles
