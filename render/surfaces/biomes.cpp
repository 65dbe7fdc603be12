#include "scarp/render/surfaces/biomes.hpp"

#include "scarp/render/maths/grain.hpp"

namespace scarp {
namespace {

constexpr Rgb rainforest(0.022f, 0.062f, 0.018f);
constexpr Rgb grassland(0.095f, 0.135f, 0.040f);
constexpr Rgb steppe(0.235f, 0.195f, 0.090f);
constexpr Rgb desert(0.450f, 0.310f, 0.155f);
constexpr Rgb taiga(0.030f, 0.058f, 0.032f);
constexpr Rgb tundra(0.175f, 0.155f, 0.110f);
constexpr Rgb highland(0.185f, 0.145f, 0.110f);

}  // namespace

Rgb biome_albedo(const Vec3& direction, float altitude) {
  const Grain& grain = Grain::shared();
  const float region = grain.on_sphere(direction, 0.33f);
  const float mottle = grain.on_sphere(direction, 1.9f);
  const float poleward = std::abs(direction.z);

  const float subtropics = smoothstep(0.12f, 0.36f, poleward) * smoothstep(0.72f, 0.48f, poleward);
  const float dryness =
      0.15f + 0.36f * subtropics + 0.17f * region + 0.06f * mottle + 0.5f * std::min(altitude, 0.4f);
  Rgb albedo = blend(rainforest, grassland, smoothstep(0.1f, 0.45f, dryness));
  albedo = blend(albedo, steppe, smoothstep(0.42f, 0.68f, dryness));
  albedo = blend(albedo, desert, smoothstep(0.66f, 0.95f, dryness));

  const float cold = squared(poleward) + 0.03f * mottle - 0.03f * region + 0.3f * altitude;
  albedo = blend(albedo, taiga, 0.8f * smoothstep(0.55f, 0.72f, cold));
  albedo = blend(albedo, tundra, smoothstep(0.76f, 0.92f, cold));
  albedo = blend(albedo, highland, 0.85f * smoothstep(0.4f, 0.7f, altitude + 0.04f * mottle));
  albedo *= 1 + 0.06f * mottle;
  return blend(albedo, ice_sheet,
               smoothstep(0.88f, 0.98f, altitude + 0.22f * squared(poleward) + 0.035f * mottle));
}

float ice_cover(float field, const Vec3& direction) {
  if (std::abs(field) > 0.1f) return field > 0 ? 1 : 0;
  return smoothstep(-0.006f, 0.006f, field + 0.02f * Grain::shared().on_sphere(direction, 1.1f));
}

Rgb ocean_albedo(const Water& water, float depth) {
  const Rgb abyss = water.over_bed(Rgb(0.16f, 0.27f, 0.26f), 0.55f * depth);
  return abyss * (0.42f + 0.4f * std::exp(-5 * depth));
}

}  // namespace scarp
