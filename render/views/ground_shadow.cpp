#include "scarp/render/views/ground_shadow.hpp"

#include "scarp/core/parallel.hpp"
#include "scarp/render/light/daylight.hpp"
#include "scarp/render/lookup.hpp"

namespace scarp {
namespace {

constexpr int side = 96;
constexpr int rays = 16;
constexpr float reach = 0.3f;  // From the block, to where the shadow has faded out.
constexpr double softness_degrees = 50;

}  // namespace

GroundShadow::GroundShadow(const Mesh& mesh, const Box& block, const Vec3& sun)
    : area_(block.grown(reach * 1.15f)), darkness_({side, side}) {
  area_.min.z = area_.max.z = block.min.z;
  // Raised, so that a low sun's long shadow does not run off the page.
  const SunDisc lamp(unit(Vec3(sun.x, sun.y, std::max(sun.z, 0.f) + 0.7f)), softness_degrees);
  parallel_for(side, [&](int row) {
    for (int column = 0; column < side; ++column) {
      const Vec3 point = area_.min + (area_.max - area_.min) * Vec3(Imath::V3i(column, row, 0)) / (side - 1);
      const Vec2 outside(std::max(std::abs(point.x) - block.max.x, 0.f),
                         std::max(std::abs(point.y) - block.max.y, 0.f));
      const float fade = smoothstep(reach, 0, outside.length());
      float blocked = outside == Vec2(0) ? rays : 0;
      Sampler sampler(0, column, row);
      for (int index = 0; index < rays && fade > 0 && outside != Vec2(0); ++index) {
        sampler.start(index);
        const Vec2 pick = sampler.stratified(Choice::film);
        if (mesh.occluded({point, lamp.direction(pick)})) blocked += 0.45f;
        if (mesh.occluded({point, cosine_direction(on_circle(pick.x), pick.y)})) blocked += 0.55f;
      }
      darkness_(column, row) = 0.8f * fade * blocked / rays;
    }
  });
  darkness_ = blurred(darkness_, 1);
}

float GroundShadow::darkness(const Ray& ray) const {
  const float distance = (area_.min.z - ray.origin.z) / ray.direction.z;
  if (!(distance > 0)) return 0;
  const Vec3 from_corner = ray.at(distance) - area_.min;
  const Vec3 extent = area_.max - area_.min;
  return lookup(darkness_, from_corner.x / extent.x, from_corner.y / extent.y);
}

}  // namespace scarp
