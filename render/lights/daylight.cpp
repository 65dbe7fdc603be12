#include "scarp/render/lights/daylight.hpp"

#include "scarp/core/parallel.hpp"
#include "scarp/render/maths/lookup.hpp"

namespace scarp {
namespace {

constexpr float viewer_altitude = 600 / Atmosphere::earth_radius;
constexpr float ground_albedo = 0.35f;

}  // namespace

Rgb white_balance(const Atmosphere& air) {
  const Rgb high_sun = air.sunlight(0, 0.75f);
  return Rgb(luminance(high_sun)) / high_sun;
}

Daylight::Daylight(const SunSettings& sun, const SkySettings& sky)
    : sun_(direction_at(sun.azimuth, sun.elevation), sun.angle),
      bearing_(direction_at(sun.azimuth, 0)),
      sun_irradiance_(static_cast<float>(sun.irradiance)),
      sky_irradiance_(pi * static_cast<float>(sky.radiance)),
      below_(static_cast<float>(sky.radiance)) {
  if (sky.model == SkyModel::uniform) return;
  const Atmosphere air({.haze = static_cast<float>(sky.haze)});
  const Rgb above_the_air = sun_irradiance_ * white_balance(air);
  sun_irradiance_ = above_the_air * air.sunlight(viewer_altitude, sun_.centre().z);
  extinction_ = air.ground_extinction() / Atmosphere::earth_radius;

  const Vec3 sun_in_table = direction_at(0, sun.elevation);
  radiances_ = Grid<Rgb>({table_side, table_side}, Rgb(0));
  parallel_for(table_side, [&](int row) {
    const float up = squared((static_cast<float>(row) + 0.5f) / table_side);
    for (int column = 0; column < table_side; ++column) {
      const float toward = 1 - 2 * squared((static_cast<float>(column) + 0.5f) / table_side);
      const float level = std::sqrt(1 - up * up);
      const Ray ray{zenith * (1 + viewer_altitude),
                    {level * std::sqrt(1 - toward * toward), level * toward, up}};
      radiances_(column, row) =
          above_the_air * air.along(ray, clip_to_ball(ray, air.top()), sun_in_table, 24).glow;
    }
  });

  constexpr int rings = 32;
  sky_irradiance_ = Rgb(0);
  for (int i = 0; i < rings * rings; ++i) {
    const Vec2 place = (Vec2(Imath::V2i(i % rings, i / rings)) + Vec2(0.5f)) / rings;
    sky_irradiance_ += this->sky(cosine_direction(on_circle(place.x), place.y)) * (pi / (rings * rings));
  }
  below_ = level_radiance() * ground_albedo;
}

Rgb Daylight::sky(const Vec3& direction) const {
  if (radiances_.empty()) return below_;
  const Vec2 place = table_place(direction) * table_side - Vec2(0.5f);
  return GridCell(radiances_.size(), place.x, place.y).blend_of(radiances_);
}

}  // namespace scarp
