#include "scarp/render/views/ground_shadow.hpp"

#include <vector>

#include "scarp/core/parallel.hpp"
#include "scarp/render/lights/daylight.hpp"
#include "scarp/render/maths/lookup.hpp"

namespace scarp {
namespace {

constexpr int side = 96;
constexpr int rays = 16;
constexpr float reach = 0.3f;  // From the block, to where the shadow has faded out.
constexpr double softness_degrees = 50;
constexpr float lamp_rise = 0.7f;    // So that a low sun's long shadow does not run off the page.
constexpr float lamp_share = 0.45f;  // The rest of the light is the sky's.
constexpr float deepest = 0.8f;

/// How far each node is from the block's foot, which follows the outline of a clipped terrain.
Grid<float> distances_from_foot(const Solid& solid, const Grid<Vec3>& nodes) {
  const Vec3& corner = solid.bounds().max;
  Grid<float> distances(nodes.size());
  std::vector<Vec3> covered;
  bool has_gap = false;
  for (std::size_t i = 0; i < nodes.values().size(); ++i) {
    const Vec3& node = nodes.values()[i];
    distances.values()[i] =
        Vec2(std::max(std::abs(node.x) - corner.x, 0.f), std::max(std::abs(node.y) - corner.y, 0.f)).length();
    if (distances.values()[i] > 0) continue;
    const bool is_gap = std::isnan(solid.ground_height(node.x, node.y));
    has_gap |= is_gap;
    if (!is_gap) covered.push_back(node);
  }
  parallel_for(has_gap ? side : 0, [&](int row) {
    for (int column = 0; column < side; ++column) {
      float least = squared(reach);
      for (const Vec3& foot : covered) least = std::min(least, (foot - nodes(column, row)).length2());
      distances(column, row) = std::sqrt(least);
    }
  });
  return distances;
}

}  // namespace

GroundShadow::GroundShadow(const Solid& solid, const Vec3& sun)
    : area_(solid.bounds().grown(reach * 1.15f)), darkness_({side, side}) {
  area_.min.z = area_.max.z = solid.bounds().min.z;
  Grid<Vec3> nodes({side, side}, Vec3(0));
  for (int i = 0; i < side * side; ++i) {
    nodes.values()[i] =
        area_.min + (area_.max - area_.min) * Vec3(Imath::V3i(i % side, i / side, 0)) / (side - 1);
  }
  const Grid<float> distances = distances_from_foot(solid, nodes);
  const SunDisc lamp(unit(Vec3(sun.x, sun.y, std::max(sun.z, 0.f) + lamp_rise)), softness_degrees);
  parallel_for(side, [&](int row) {
    for (int column = 0; column < side; ++column) {
      const Vec3& point = nodes(column, row);
      const bool is_under = distances(column, row) == 0;
      const float fade = smoothstep(reach, 0, distances(column, row));
      float blocked = is_under ? rays : 0;
      Sampler sampler(0, column, row);
      std::array<Packet<Ray>, 2> toward;  // The lamp, and the sky.
      for (int index = 0; index < rays && fade > 0 && !is_under; ++index) {
        sampler.start(index);
        const Vec2 pick = sampler.stratified(Dimension::bounce);
        toward[0][index] = Ray{point, lamp.direction(pick)};
        toward[1][index] = Ray{point, cosine_direction(on_circle(pick.x), pick.y)};
      }
      const auto hidden = [&](const Packet<Ray>& some) {
        return static_cast<float>(solid.mesh().occluded(some).count());
      };
      blocked += blend(hidden(toward[1]), hidden(toward[0]), lamp_share);
      darkness_(column, row) = deepest * fade * blocked / rays;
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
