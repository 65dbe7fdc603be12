#include "scarp/render/integrator/bounce_batch.hpp"

#include <numeric>

#include "scarp/gen/maths/vector_width.hpp"

namespace scarp {
namespace {

constexpr float least_chance = 0.18f;  // A rarer correction shows as a black speck.

/// How often to trace a ray that clears the estimated skyline by this much.
float chance_to_trace(float clearance) { return std::min(1.24f - 4 * clearance, 1.f); }

/// From 0 to 1. The sky is brightest about the sun, and a rare correction of that would show as a speck.
float glare_of(const Vec3& direction, const Vec3& to_sun) {
  return saturated(4 * direction.dot(to_sun) - 2.6f);
}

float uniform_float(std::uint32_t bits) {
  bits = (bits ^ bits >> 16) * 0x7feb352dU;
  bits = (bits ^ bits >> 15) * 0x846ca68bU;
  return static_cast<float>(static_cast<int>(bits >> 8)) * 0x1p-24f;
}

float fractional(float x) { return x - static_cast<float>(static_cast<int>(x)); }

void find_sky_cells(const SkyDome& sky, int count, BounceBatch::Rays& rays) {
  if (sky.is_even()) return rays.sky_cells.fill(0);
  for (int i = 0; i < count; ++i) rays.sky_cells[i] = sky.cell_of(rays.directions[i]);
}

// The rays are named apart from their batch, or the compiler tests them for overlap and runs a scalar loop.
SCARP_VECTORISED void aim_first(const FirstBounces& __restrict batch, int ray, const SkyDome& sky,
                                const Vec3& to_sun, BounceBatch::Rays& __restrict rays) {
  const int count = batch.size;
  const auto sector = static_cast<float>(ray);
  for (int i = 0; i < count; ++i) {
    // Each sector has its own shift in radius, so that all stay stratified.
    const Vec2 heading = on_circle((batch.turns[i] + sector) /
                                   static_cast<float>(FirstBounces::rays_for(batch.splittings[i])));
    const Vec3 direction =
        Frame::around(batch.normals[i])
            .to_world(cosine_direction(heading, fractional(batch.areas[i] + sector * golden_turn)));
    const Skyline skyline{batch.northern_sines[i], batch.southern_sines[i], batch.lowest_sines[i]};
    const float clearance = direction.dot(batch.ups[i]) - skyline.sine_toward(direction);
    rays.directions.set(i, direction);
    const float glare = squared(glare_of(direction, to_sun));
    rays.chances[i] = std::max(
        std::max(chance_to_trace(clearance) * std::min(batch.splittings[i], 1.f), glare), least_chance);
  }
  find_sky_cells(sky, count, rays);
}

SCARP_VECTORISED void aim_later(LaterBounces& __restrict batch, const SkyDome& sky, const SunDisc& sun,
                                std::uint32_t seed) {
  const int count = batch.size;
  BounceBatch::Rays& rays = batch.rays.front();
  for (int i = 0; i < count; ++i) {
    const Vec2 heading = on_circle(uniform_float(seed + 2 * i));
    const float area = uniform_float(seed + 2 * i + 1);
    const Vec3 to_sun = sun.direction(heading, area);
    const Vec3 onward = Frame::around(batch.normals[i]).to_world(cosine_direction(heading, area));
    // So little light is left that the skyline is not worth looking up. Low rays off bright ground matter
    // most, and so does the glare round the sun.
    const float low =
        saturated(1.3f - 1.7f * onward.dot(batch.ups[i])) * saturated(squared(2 * batch.albedos[i]));
    batch.to_sun.set(i, to_sun);
    batch.sun_cosines[i] = std::max(to_sun.dot(batch.normals[i]), 0.f);
    rays.directions.set(i, onward);
    rays.chances[i] = std::max(std::max(low, glare_of(onward, to_sun)), least_chance);
  }
  find_sky_cells(sky, count, rays);
}

}  // namespace

int FirstBounces::aim(const SkyDome& sky, const SunDisc& sun) {
  const int most =
      rays_for(std::reduce(splittings.begin(), splittings.begin() + size, 0.f, std::ranges::max));
  for (int ray = 0; ray < most; ++ray) aim_first(*this, ray, sky, sun.centre(), rays[ray]);
  return most;
}

void LaterBounces::aim(const SkyDome& sky, const SunDisc& sun, std::uint32_t seed) {
  aim_later(*this, sky, sun, seed);
}

}  // namespace scarp
