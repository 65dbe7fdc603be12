#include "scarp/render/lights/daylight.hpp"

namespace scarp {

Rgb white_balance(const Atmosphere& air) {
  const Rgb high_sun = air.sunlight(0, 0.75f);
  return Rgb(luminance(high_sun)) / high_sun;
}

Daylight::Daylight(const SunSettings& sun, const SkySettings& sky)
    : sun_(direction_at(sun.azimuth, sun.elevation), sun.angle),
      above_the_air_(static_cast<float>(sun.irradiance)),
      sky_irradiance_(pi * static_cast<float>(sky.radiance)),
      dome_(Rgb(static_cast<float>(sky.radiance))) {
  if (sky.model == SkyModel::uniform) return;
  const Atmosphere& air = air_.emplace(Atmosphere::Recipe{.haze = static_cast<float>(sky.haze)});
  above_the_air_ *= white_balance(air);

  const SkyView& view = view_.emplace(sky_from(usual_altitude, 0));
  constexpr int rings = 32;
  sky_irradiance_ = Rgb(0);
  for (int i = 0; i < rings * rings; ++i) {
    const Vec2 place = (Vec2(Imath::V2i(i % rings, i / rings)) + Vec2(0.5f)) / rings;
    sky_irradiance_ += this->sky(cosine_direction(on_circle(place.x), place.y)) * (pi / (rings * rings));
  }
  constexpr float floor_albedo = 0.35f;  // Of what a block stands on.
  dome_ = SkyDome(view, level_radiance() * floor_albedo);
}

Rgb Daylight::sun_irradiance(float altitude) const {
  return air_ ? above_the_air_ * air_->sunlight(altitude / Atmosphere::earth_radius, sun_.centre().z)
              : above_the_air_;
}

Atmosphere::MediumSample Daylight::air_at(float altitude) const {
  const Atmosphere::MediumSample sample =
      air_->medium_sample(altitude / Atmosphere::earth_radius, sun_.centre().z);
  return {sample.extinction / Atmosphere::earth_radius,
          sample.light * (above_the_air_ / Atmosphere::earth_radius)};
}

}  // namespace scarp
