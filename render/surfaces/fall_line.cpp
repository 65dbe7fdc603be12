#include "scarp/render/surfaces/fall_line.hpp"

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

float crevasses(const Vec3& place, const Vec3& normal, float pixel, float field, float gape) {
  constexpr float spacing = 17;
  field *= smoothstep(spacing / 2, spacing / 8, pixel);
  if (field == 0) return 0;
  const Vec2 downhill = Vec2(normal.x, normal.y).normalized();
  const float crack = stripes(Vec2(place.x, place.y) / (2 * spacing), downhill * 2, -2).x + gape;
  return smoothstep(1.2f, 1.3f, crack + 0.3f * field) * saturated(4 * field);
}

}  // namespace scarp
