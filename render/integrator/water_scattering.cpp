#include "scarp/render/integrator/water_scattering.hpp"

namespace scarp {
namespace {

// On a figure, glint grows only as its logarithm past this radiance, or the sea would burn out to the page.
constexpr float figure_glint_knee = 0.08f;
constexpr float least_roughness = 0.002f;  // Or a point sun in still water would be infinitely bright.
constexpr float least_run = 0.01f;         // Of a ray that looks straight down.
constexpr float deep_glow = 0.35f;         // The share of a section's glow that does not fade with depth.

Rgb softened(const Rgb& glint) {
  const float strength = brightest(glint) / figure_glint_knee;
  return strength > 1e-3f ? glint * (std::log1p(strength) / strength) : glint;
}

/// Of a number between -1 and 1, to 0.2%, by Winitzki's approximation.
float inverse_erf(float value) {
  constexpr float fit = 0.147f;
  constexpr float least_tail = 1e-6f;
  const float logarithm = std::log(std::max(1 - squared(value), least_tail));
  const float shift = 2 / (pi * fit) + logarithm / 2;
  return std::copysign(std::sqrt(std::max(std::sqrt(squared(shift) - logarithm / fit) - shift, 0.f)), value);
}

/// One wave's facet, on level water. What it mirrors depends almost wholly on its slope along the ray, so
/// that has a stratified number to itself.
Vec3 wave_facet(const WaterCrossing& crossing, const Vec3& direction, const Vec2& pick) {
  const float run = std::hypot(direction.x, direction.y);
  const Vec2 back = run > 0 ? -Vec2(direction.x, direction.y) / run : Vec2(1, 0);
  // A facet is seen in proportion to its slope plus the ray's, which skews a Gaussian toward the eye. This is
  // Laplace's approximation to the result.
  const float level = std::abs(direction.z) / std::max(run, least_run) + crossing.ripple.dot(back);
  const float variance = squared(crossing.waves) / 2 + 1e-12f;
  const float likeliest = (level + std::sqrt(squared(level) + 4 * variance)) / 2;
  const float spread = crossing.waves * likeliest / std::sqrt(squared(likeliest) + variance);
  const Vec2 slope = crossing.ripple + back * (likeliest - level + spread * inverse_erf(2 * pick.x - 1)) +
                     Vec2(-back.y, back.x) * (crossing.waves * inverse_erf(2 * pick.y - 1));
  const Vec3 facet = unit({slope.x, slope.y, 1});
  // A facet that would send the ray into the next wave is mostly hidden by it; take its opposite.
  return reflected(direction, facet).z < 0 ? Vec3(-facet.x, -facet.y, facet.z) : facet;
}

}  // namespace

WaterScattering scatter_at_water(const Water& water, const Ray& ray, const SurfaceInteraction& interaction,
                                 const WaterLight& light, const Vec2& pick) {
  const WaterCrossing& crossing = *interaction.water;
  const Vec3 entry = ray.at(interaction.distance);
  const float reach = water.opaque_length() / 2;
  WaterScattering look{.normal = interaction.point.normal, .glow = crossing.body * light.diffuse};
  if (crossing.kind == WaterCrossing::Kind::section) {
    return {.normal = -ray.direction,
            .below = {entry, ray.direction},
            .reach = std::min(reach, crossing.length),
            .glow = look.glow * blend(deep_glow, 1.f, water.transmittance(crossing.depth).z)};
  }
  Vec3 facet = look.normal;
  if (crossing.kind != WaterCrossing::Kind::distant) {
    facet = wave_facet(crossing, ray.direction, pick);
    look.normal = unit({crossing.ripple.x, crossing.ripple.y, 1});
    look.below = {entry + zenith * ray_offset(interaction.distance), refracted(ray.direction, look.normal)};
    look.reach = reach;
  }
  look.reflectance = fresnel_reflectance(-ray.direction.dot(facet));
  look.mirrored = reflected(ray.direction, facet);
  if (light.beam == Rgb(0)) return look;
  const float roughness =
      std::sqrt(squared(crossing.waves) + squared(light.sun.radius() / 2 + least_roughness));
  look.glint = light.beam * glint(-ray.direction, light.sun.centre(), look.normal, roughness);
  if (crossing.is_figure) look.glint = softened(look.glint);
  return look;
}

Rgb bed_visibility(const Water& water, float distance, float depth) {
  // The light comes down to the bed as well as up from it.
  return water.transmittance(distance + depth) *
         smoothstep(water.opaque_length() / 2, water.opaque_length() / 4, distance);
}

}  // namespace scarp
