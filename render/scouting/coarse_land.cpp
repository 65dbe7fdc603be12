#include "scarp/render/scouting/coarse_land.hpp"

#include "scarp/core/parallel.hpp"
#include "scarp/render/shapes/surround.hpp"

namespace scarp {
namespace {

constexpr int map_side = 384;
constexpr Size depth_size = {30, 30};  // Whatever the picture's shape.
constexpr float abyss = -9;            // The surface beside a block, and in a hole.

float stride_at(float distance) { return 0.006f + 0.045f * distance; }

/// The facets of a very coarse raster stand so far above its smooth surface that they could bury an eye.
float own_height(const HeightField& field, float x, float y) {
  constexpr float harmless = 0.007f;
  return std::max(field.height_at(x, y), field.facet_height(x, y) - harmless);
}

}  // namespace

CoarseLand::CoarseLand(const Land& land, Base base, std::optional<float> deck)
    : half_extent_(land.field().transform().half_extent),
      shore_(std::max(land.sea().value_or(0), deck.value_or(0))),
      summit_(std::max(land.field().transform().highest, shore_ + 1e-3f)),
      surface_({map_side, map_side}),
      wetness_({map_side, map_side}) {
  std::optional<Surround> surround;
  if (base == Base::landscape) surround.emplace(land.field(), land.sea());
  const float sea = std::max(land.sea().value_or(abyss), deck.value_or(abyss));
  parallel_for(map_side, [&](int row) {
    for (int column = 0; column < map_side; ++column) {
      const float x = squeeze::place_of(column, map_side);
      const float y = squeeze::place_of(row, map_side);
      const bool is_own = land.field().spans({x, y, 0});
      const float ground = is_own     ? own_height(land.field(), x, y)
                           : surround ? surround->height_at(x, y)
                                      : NAN;
      const float water = std::max(sea, land.lake_at(x, y));
      surface_(column, row) = std::isnan(ground) ? abyss : std::max(ground, water);
      wetness_(column, row) = water > ground ? 1 : 0;
    }
  });
}

float CoarseLand::skyline(const Vec3& from, const Vec2& heading) const {
  float steepest = -infinity;
  float along = 2 * stride_at(0);
  // Until nothing further off could be higher.
  while (along < squeeze::reach && from.z + steepest * along < summit_) {
    steepest = std::max(steepest, (surface(Vec2(from.x, from.y) + heading * along) - from.z) / along);
    along += 2 * stride_at(along);
  }
  return steepest;
}

float CoarseLand::sunlit(const Vec3& point, const Vec3& sun) const {
  const Vec2 place(point.x, point.y);
  const Vec2 aside(sun.x, sun.y);
  const float step = stride_at(0);
  const float here = surface(place);
  const Vec3 normal =
      unit({here - surface(place + Vec2(step, 0)), here - surface(place + Vec2(0, step)), step});
  if (normal.dot(sun) <= 0) return 0;
  return skyline({point.x, point.y, here}, aside.normalized()) * aside.length() < sun.z ? normal.dot(sun) : 0;
}

Grid<DepthPixel> CoarseLand::depth_picture(const Camera& camera, Size picture) const {
  Grid<DepthPixel> pixels(depth_size);
  const float farthest = camera.eye().length() + squeeze::reach;
  for (int column = 0; column < depth_size.width; ++column) {
    // Ground has no overhangs, so each ray takes up where the one below it landed.
    float along = std::max(camera.eye().length() - 3, 0.f);
    for (int row = depth_size.height - 1; row >= 0; --row) {
      const Ray ray =
          camera.ray((Vec2(Imath::V2i(column, row)) + Vec2(0.5f)) * to_vec2(picture) / to_vec2(depth_size));
      const float start = along;
      const auto is_open = [&](const Vec3& point) { return point.z > surface({point.x, point.y}); };
      const auto is_gone = [&](const Vec3& point) {
        return along > farthest || (ray.direction.z > 0 ? point.z > summit_ : point.z < abyss / 2);
      };
      while (!is_gone(ray.at(along)) && is_open(ray.at(along)))
        along += stride_at(std::min(along, ray.at(along).length() + 1));
      const Vec3 point = ray.at(along);
      if (is_gone(point)) {
        if (ray.direction.z > 0) break;
        along = start;
        continue;
      }
      pixels(column, row) = {along, point,
                             lookup(wetness_, squeeze::share_of(point.x), squeeze::share_of(point.y)) > 0.5f,
                             std::abs(point.x) > half_extent_.x || std::abs(point.y) > half_extent_.y};
    }
  }
  return pixels;
}

}  // namespace scarp
