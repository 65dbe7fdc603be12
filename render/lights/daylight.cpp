#include "scarp/render/lights/daylight.hpp"

#include "scarp/core/parallel.hpp"
#include "scarp/render/maths/lookup.hpp"

namespace scarp {
namespace {

constexpr int steps_to_space = 28;

}  // namespace

Rgb white_balance(const Atmosphere& air) {
  const Rgb high_sun = air.sunlight(0, 0.75f);
  return Rgb(luminance(high_sun)) / high_sun;
}

Daylight::Daylight(const SunSettings& sun, const SkySettings& sky)
    : sun_(direction_at(sun.azimuth, sun.elevation), sun.angle),
      bearing_(direction_at(sun.azimuth, 0)),
      above_the_air_(static_cast<float>(sun.irradiance)),
      sky_irradiance_(pi * static_cast<float>(sky.radiance)),
      below_(static_cast<float>(sky.radiance)) {
  if (sky.model == SkyModel::uniform) return;
  const Atmosphere& air = air_.emplace(Atmosphere::Recipe{.haze = static_cast<float>(sky.haze)});
  above_the_air_ *= white_balance(air);

  const auto direction_of = [&](int column, int row) {
    const float up = squared((static_cast<float>(row) + 0.5f) / table_side);
    const float toward = 1 - 2 * squared((static_cast<float>(column) + 0.5f) / table_side);
    return (bearing_ * toward + bearing_.cross(zenith) * std::sqrt(1 - toward * toward)) *
               std::sqrt(1 - up * up) +
           zenith * up;
  };
  airlights_ = Grid<Airlight>({table_side, table_side});
  parallel_for(table_side, [&](int row) {
    for (int column = 0; column < table_side; ++column) {
      const Ray ray{zenith * (1 + usual_altitude / Atmosphere::earth_radius), direction_of(column, row)};
      airlights_(column, row) =
          air.along(ray, clip_to_ball(ray, air.top()), sun_.centre(), steps_to_space).light * above_the_air_;
    }
  });
  dust_before_sun_ = airlight(sun_.centre()).dust;
  radiances_ = Grid<Rgb>(airlights_.size(), Rgb(0));
  for (int row = 0; row < table_side; ++row) {
    for (int column = 0; column < table_side; ++column)
      radiances_(column, row) = this->sky(direction_of(column, row));
  }

  constexpr int rings = 32;
  sky_irradiance_ = Rgb(0);
  for (int i = 0; i < rings * rings; ++i) {
    const Vec2 place = (Vec2(Imath::V2i(i % rings, i / rings)) + Vec2(0.5f)) / rings;
    sky_irradiance_ += this->sky(cosine_direction(on_circle(place.x), place.y)) * (pi / (rings * rings));
  }
  below_ = level_radiance() * earth_albedo;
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

Airlight Daylight::airlight(const Vec3& direction) const {
  const Vec2 place = table_place(direction) * table_side - Vec2(0.5f);
  return GridCell(airlights_.size(), place.x, place.y).blend_of(airlights_);
}

Rgb Daylight::sky(const Vec3& direction) const {
  if (!air_) return below_;
  Airlight light = airlight(direction);
  // Along a path that is thicker than the sun's own, light is turned many times, and the forward peak is
  // smeared out. Left sharp, it would make a second sun on the horizon.
  constexpr float smeared_phase = 0.12f;
  const Vec3 raised = direction.z < 0 ? unit({direction.x, direction.y, 1e-6f}) : direction;
  const float cosine = raised.dot(sun_.centre());
  Rgb excess = light.dust - dust_before_sun_;
  for (int channel = 0; channel < 3; ++channel) excess[channel] = std::max(excess[channel], 0.f);
  light.dust -= excess;
  return light.seen_at(cosine) + excess * (smeared_phase * std::tanh(dust_phase(cosine) / smeared_phase));
}

}  // namespace scarp
