#include "scarp/render/lights/sky_view.hpp"

#include "scarp/core/parallel.hpp"
#include "scarp/render/maths/lookup.hpp"

namespace scarp {

SkyView::SkyView(const Atmosphere& air, const Vec3& sun, const Rgb& above_the_air, float metres_up, float dip)
    : sun_(sun), bearing_(unit({sun.x + 1e-12f, sun.y, 0})), dip_(dip), airlights_({table_side, table_side}) {
  constexpr int steps_to_space = 28;
  const float altitude = metres_up / Atmosphere::earth_radius;
  const float own_dip = std::min(std::sqrt(2 * altitude), dip);
  parallel_for(table_side, [&](int row) {
    for (int column = 0; column < table_side; ++column) {
      const Ray ray{zenith * (1 + altitude), direction_of(column, row, own_dip)};
      airlights_(column, row) =
          air.along(ray, clip_to_ball(ray, air.top()), sun, steps_to_space).light * above_the_air;
    }
  });
  dust_before_sun_ = airlight(sun).dust;
}

Vec3 SkyView::direction_of(int column, int row, float dip) const {
  const float up = blend(-dip, 1.f, squared((static_cast<float>(row) + 0.5f) / table_side));
  const float toward = 1 - 2 * squared((static_cast<float>(column) + 0.5f) / table_side);
  return (bearing_ * toward + bearing_.cross(zenith) * std::sqrt(1 - toward * toward)) *
             std::sqrt(1 - up * up) +
         zenith * up;
}

Airlight SkyView::airlight(const Vec3& direction) const {
  const Vec2 place =
      table_place({direction.x, direction.y, (direction.z + dip_) / (1 + dip_)}, bearing_) * table_side -
      Vec2(0.5f);
  return GridCell(airlights_.size(), place.x, place.y).blend_of(airlights_);
}

Rgb SkyView::radiance(const Vec3& direction) const {
  Airlight light = airlight(direction);
  // Along a path that is thicker than the sun's own, light is turned many times, and the forward peak is
  // smeared out. Left sharp, it would make a second sun on the horizon.
  constexpr float smeared_phase = 0.22f;
  const Vec3 raised = direction.z < -dip_ ? unit({direction.x, direction.y, 1e-6f - dip_}) : direction;
  const float cosine = raised.dot(sun_);
  Rgb excess = light.dust - dust_before_sun_;
  for (int channel = 0; channel < 3; ++channel) excess[channel] = std::max(excess[channel], 0.f);
  light.dust -= excess;
  return light.seen_at(cosine) + excess * (smeared_phase * std::tanh(dust_phase(cosine) / smeared_phase));
}

}  // namespace scarp
