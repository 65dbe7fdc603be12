#include "scarp/render/surfaces/fall_line.hpp"

#include "scarp/render/maths/solid_noise.hpp"
#include "scarp/render/maths/stripes.hpp"

namespace scarp {

Vec3 runnels(const Vec3& place, const Vec3& normal, float pixel) {
  constexpr std::array spacings = {27.f, 11.f, 4.3f};
  constexpr float runnels_a_patch = 1.7f;
  const Vec2 downhill(normal.x, normal.y);
  const float steepness = std::sqrt(downhill.length2());
  const float strength = smoothstep(0.22f, 0.5f, steepness) * smoothstep(0.9f, 0.75f, steepness);
  const Vec2 across = Vec2(-downhill.y, downhill.x) / (steepness + 1e-9f);
  Vec3 sum(0);
  for (const float spacing : spacings) {
    const float shown = strength * smoothstep(spacing / 1.5f, spacing / 4, pixel);
    if (shown == 0) break;
    const Vec2 wave =
        stripes(Vec2(place.x, place.y) / (runnels_a_patch * spacing), across * runnels_a_patch, -1);
    sum +=
        Vec3(across.x * wave.y, across.y * wave.y, -wave.x) * (shown * std::sqrt(spacing / spacings.front()));
  }
  return sum;
}

Crevassed crevasses(const Vec3& place, const Vec3& normal, float pixel, float field) {
  constexpr std::array spacings = {41.f, 14.f};
  constexpr float cracks_a_patch = 1.4f;
  constexpr float length = 0.28f;  // The size of the noise that opens them, in spacings.
  constexpr float least_strain = 0.75f;
  constexpr float widest = 0.75f;  // The sine of its phase at the lip of one of the smallest.
  constexpr float slumping = 0.5f;
  if (field == 0) return {};
  const Vec2 downhill = Vec2(normal.x, normal.y).normalized();
  Crevassed ice;
  for (const float spacing : spacings) {
    const float shown = smoothstep(spacing / 2, spacing / 8, pixel);
    if (shown == 0) break;
    const Vec2 wave =
        stripes(Vec2(place.x, place.y) / (cracks_a_patch * spacing), downhill * cracks_a_patch, -2);
    const float strain = field + 0.6f * SolidNoise::shared().at(place, length * spacing).level;
    const float gape = shown * saturated(4 * field) * saturated(strain - least_strain);
    const float lip = widest * gape * std::sqrt(spacings.back() / spacing);
    // Light reaches some way down one wall.
    if (wave.x > 0.5f && std::abs(wave.y) < lip)
      ice.crack = std::max(ice.crack, smoothstep(-1.6f, 0.3f, wave.y / lip));
    ice.tilt += downhill * (slumping * std::sqrt(gape) * (wave.x + wave.y / 2));
  }
  return ice;
}

}  // namespace scarp
