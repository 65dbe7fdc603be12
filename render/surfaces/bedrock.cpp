#include "scarp/render/surfaces/bedrock.hpp"

#include "scarp/render/maths/noise_texture.hpp"

namespace scarp {
namespace {

constexpr Rgb soil(0.085f, 0.060f, 0.040f);
constexpr Rgb dark_bed(0.21f, 0.165f, 0.125f);
constexpr Rgb pale_bed(0.40f, 0.33f, 0.25f);
constexpr Span subsoil{0.002f, 0.014f};  // The depths over which soil gives way to rock.

// Beds follow the surface a little, and wave along the face, as folded rock does.
constexpr float bed_per_height = 0.7f;
constexpr float bed_per_depth = 0.08f;
constexpr float fold_height = 0.02f;
constexpr float fold_frequency = 1.7f;
constexpr float bed_frequency = 1.6f;
constexpr float bed_drift = 0.012f;
constexpr float bed_contrast = 0.25f;
constexpr float grit_frequency = 5;
constexpr float grit_contrast = 0.04f;

}  // namespace

Rgb bedrock(const Vec3& position, float depth) {
  const NoiseTexture& grain = NoiseTexture::shared();
  const float along = position.x + position.y;
  const float bed =
      position.z * bed_per_height - depth * bed_per_depth + fold_height * std::sin(fold_frequency * along);
  const float strata = grain.at({bed, bed_drift * along}, bed_frequency).height;
  const float grit = grain.at({along, position.z}, grit_frequency).slope.x;
  const Rgb rock = blend(dark_bed, pale_bed, saturated(0.5f + bed_contrast * strata));
  return blend(soil, rock, smoothstep(subsoil, depth)) * (1 + grit_contrast * grit);
}

}  // namespace scarp
