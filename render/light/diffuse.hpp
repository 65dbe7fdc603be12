// The path tracer's core: the light that leaves a matte surface.
//
// Most rays that bounce off terrain reach the sky, whose radiance is known without tracing. So each
// bounce first takes the sky's radiance on trust, and then traces with probability p to add
// (what is really there - sky) / p. That is unbiased for any p above 0. With p = 1 below the estimated
// skyline and small above it, several bounce directions cost about as much as one.
#pragma once

#include <concepts>
#include <optional>

#include "scarp/render/light/daylight.hpp"

namespace scarp {

/// A lit point on a matte surface.
struct Patch {
  Vec3 origin;  ///< Just off the surface, where rays leave from.
  Vec3 normal;
  Rgb albedo;
};

template <class World>
concept DiffuseWorld = requires(const World& world, const Patch& patch, const Ray& ray) {
  { world.sun() } -> std::convertible_to<SunDisc>;
  { world.sunlight(patch) } -> std::convertible_to<Rgb>;                // Irradiance across the beam.
  { world.ambient(patch, ray.direction) } -> std::convertible_to<Rgb>;  // Radiance if nothing is hit.
  { world.skyline(patch).clearance(ray.direction) } -> std::same_as<float>;
  { world.occluded(ray) } -> std::same_as<bool>;
  { world.bounce(ray) } -> std::same_as<std::optional<Patch>>;
};

namespace diffuse {

inline constexpr int first_bounce_rays = 4;

/// How often to trace a ray that clears the estimated skyline by this much.
inline float chance_to_trace(float clearance) {
  constexpr float sure = 0.06f;
  constexpr float least = 1.f / 24;
  return std::max(least, saturated(1 - (clearance - sure) * 7));
}

template <DiffuseWorld World>
Rgb from_sun(const World& world, const Patch& patch, const Vec2& on_disc) {
  const Vec3 direction = world.sun().direction(on_disc);
  const float cosine = direction.dot(patch.normal);
  if (cosine <= 0) return Rgb(0);
  const Rgb irradiance = world.sunlight(patch);
  if (irradiance == Rgb(0) || world.occluded({patch.origin, direction})) return Rgb(0);
  return irradiance * (cosine / pi);
}

/// The radiance that leaves a patch which is not seen directly, from a single bounce direction.
template <DiffuseWorld World>
Rgb leaving(const World& world, const Patch& patch, int events, Sampler& sampler);

/// The radiance that arrives at `patch` from `direction`, with `events` more scatterings allowed.
template <DiffuseWorld World>
Rgb arriving(const World& world, const Patch& patch, const Vec3& direction, float chance, int events,
             Sampler& sampler) {
  const Rgb unblocked = world.ambient(patch, direction);
  if (chance < 1 && sampler.random() >= chance) return unblocked;
  const Ray ray{patch.origin, direction};
  if (events == 0) return world.occluded(ray) ? unblocked - unblocked / chance : unblocked;
  const std::optional<Patch> next = world.bounce(ray);
  return next ? unblocked + (leaving(world, *next, events, sampler) - unblocked) / chance : unblocked;
}

template <DiffuseWorld World>
Rgb leaving(const World& world, const Patch& patch, int events, Sampler& sampler) {
  const Vec2 pick = sampler.random_pair();
  const Vec3 onward = Frame::around(patch.normal).to_world(cosine_direction(on_circle(pick.x), pick.y));
  // Dark surfaces pass little on, so their paths are followed less often.
  const float chance = chance_to_trace(world.skyline(patch).clearance(onward)) *
                       std::max(squared(brightest(patch.albedo)), 0.1f);
  return patch.albedo *
         (from_sun(world, patch, pick) + arriving(world, patch, onward, chance, events - 1, sampler));
}

}  // namespace diffuse

/// The radiance that leaves a patch which the camera sees, over paths of up to `events` scatterings.
template <DiffuseWorld World>
Rgb diffuse_radiance(const World& world, const Patch& patch, int events, Sampler& sampler) {
  using namespace diffuse;
  const Frame frame = Frame::around(patch.normal);
  const auto& skyline = world.skyline(patch);
  // One direction in each sector, each at its own shift in radius, so that all stay stratified.
  const Vec2 pick = sampler.stratified(Choice::bounce);
  const Vec2 turn = on_circle(1.f / first_bounce_rays);
  Vec2 heading = on_circle(pick.x / first_bounce_rays);
  float area = pick.y;
  Rgb gathered(0);
  for (int ray = 0; ray < first_bounce_rays; ++ray) {
    const Vec3 direction = frame.to_world(cosine_direction(heading, area));
    gathered +=
        arriving(world, patch, direction, chance_to_trace(skyline.clearance(direction)), events - 1, sampler);
    heading = {heading.x * turn.x - heading.y * turn.y, heading.x * turn.y + heading.y * turn.x};
    area += 0.381966f;
    if (area >= 1) area -= 1;
  }
  return patch.albedo *
         (from_sun(world, patch, sampler.stratified(Choice::sun)) + gathered / first_bounce_rays);
}

}  // namespace scarp
