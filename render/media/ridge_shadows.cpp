#include "scarp/render/media/ridge_shadows.hpp"

#include "scarp/core/parallel.hpp"

namespace scarp {
namespace {

constexpr int shadow_map_side = 512;
constexpr float least_level = 1e-3f;  // Of the sun's direction, for it to have a bearing.

}  // namespace

RidgeShadows::RidgeShadows(const Solid& solid, const Vec3& sun)
    : bearing_(Vec2(sun.x + least_level, sun.y).normalized()), heights_({shadow_map_side, shadow_map_side}) {
  const float fall = sun.z / std::max(Vec2(sun.x, sun.y).length(), least_level);
  const float floor = solid.bounds().min.z - 1;
  const auto spread = [](int cell) { return squeeze::place_of(cell, shadow_map_side); };
  parallel_for(shadow_map_side, [&](int row) {
    float shadow = floor;
    for (int column = 0; column < shadow_map_side; ++column) {
      const Vec2 place = Vec2(bearing_.y, -bearing_.x) * spread(row) - bearing_ * spread(column);
      const bool has_ground = solid.surround() || solid.field().spans({place.x, place.y, 0});
      if (column > 0) shadow = std::max(floor, shadow - fall * (spread(column) - spread(column - 1)));
      // In this order, a hole's NaN gives way.
      if (has_ground) shadow = std::max(shadow, solid.ground_height(place.x, place.y));
      heights_(column, row) = shadow;
    }
  });
  top_ = std::ranges::max(heights_.values());
}

}  // namespace scarp
