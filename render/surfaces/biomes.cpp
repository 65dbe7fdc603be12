#include "scarp/render/surfaces/biomes.hpp"

#include "scarp/render/maths/noise_texture.hpp"

namespace scarp {

float ice_cover(float field, const Vec3& direction) {
  if (std::abs(field) > 0.1f) return field > 0 ? 1 : 0;
  return smoothstep(-0.006f, 0.006f, field + 0.02f * NoiseTexture::shared().on_sphere(direction, 1.1f));
}

Rgb ocean_albedo(const Water& water, float depth) {
  const Rgb abyss = water.over_bed(Rgb(0.16f, 0.27f, 0.26f), 0.55f * depth);
  return abyss * (0.42f + 0.4f * std::exp(-5 * depth));
}

}  // namespace scarp
