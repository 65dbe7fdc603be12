#include "scarp/render/surfaces/biomes.hpp"

#include "scarp/render/maths/solid_noise.hpp"

namespace scarp {
namespace {

constexpr float ice_drift_size = 0.016f;  // Radians.
constexpr float ice_margin = 0.22f;       // Of the field: beyond it, there is none.

}  // namespace

SolidNoise::Value drifts(const Vec3& direction, float size, float footprint) {
  constexpr float ratio = 4.6f;
  constexpr float decline = 0.72f;
  SolidNoise::Value sum;
  float weight = std::sqrt(1 - squared(decline));
  while (size > std::max(footprint / 7, 1e-5f)) {
    const SolidNoise::Value noise =
        SolidNoise::shared().seen_at(direction + sum.slope * (size * 1.2f), size, footprint);
    sum = {sum.level + noise.level * weight, sum.slope + noise.slope * weight};
    weight *= decline;
    size /= ratio;
  }
  return sum;
}

Ice pack_ice(float field, const Vec3& direction, float footprint) {
  if (field < -ice_margin) return {};
  const SolidNoise::Value drift = drifts(direction, ice_drift_size, footprint);
  // Leads open along the lines between floes, and close toward the pole.
  const float lead = smoothstep(0.14f, 0.02f, std::abs(drift.slope.x)) * smoothstep(0.25f, 0, field);
  const float cover = smoothstep(-0.035f, 0.035f, field + 0.05f * drift.level) * (1 - 0.7f * lead);
  return {cover, blend(0.5f, 0.9f, smoothstep(-0.05f, 0.22f, field + 0.04f * drift.slope.y))};
}

Ice land_ice(float field, const Vec3& direction, float crease, float footprint) {
  if (field < -ice_margin) return {};
  const SolidNoise::Value drift = drifts(direction, ice_drift_size, footprint);
  return {smoothstep(-0.025f, 0.025f, field + 0.04f * drift.level + 0.04f * std::clamp(crease, -1.5f, 1.5f)),
          0.78f + 0.06f * drift.slope.y - 0.06f * std::clamp(crease, -1.f, 1.f), drift.slope * 0.09f};
}

Rgb ocean_albedo(const Water& water, float depth) {
  const Rgb abyss = water.over_bed(Rgb(0.16f, 0.27f, 0.26f), 0.55f * depth);
  return abyss * (0.42f + 0.4f * std::exp(-5 * depth));
}

}  // namespace scarp
