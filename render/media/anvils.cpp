#include "scarp/render/media/anvils.hpp"

#include "scarp/render/maths/lattice_hash.hpp"
#include "scarp/render/maths/solid_noise.hpp"

namespace scarp {
namespace {

/// The storms of one size, on a lattice of their own.
struct Generation {
  float spacing;
  float independence;  ///< How readily they rise with no gust from a larger one to set them off.
};
constexpr std::array<Generation, 6> generations = {
    {{0.2f, 1}, {0.13f, 1}, {0.075f, 1}, {0.05f, 1}, {0.031f, 0.3f}, {0.019f, 0.3f}}};

// In spacings. They keep a storm to the eight cells of the lattice about it.
constexpr float storm_scatter = 0.7f;
constexpr Span storm_radii{0.12f, 0.24f};
constexpr Span gust_reach{0.1f, 0.5f};
constexpr Span storm_layer{0.3f, 0.5f};  // How far from the ground its point may be.

// In a storm's radii.
constexpr float plume_length = 2.2f;
constexpr float plume_fibre = 0.12f;
constexpr float turret_size = 0.3f;
constexpr Span fringe_widths{1.3f, 1.7f};  // At its head, and at its plume's end.
constexpr float halo_width = 0.35f;
constexpr Span outskirts{0.9f, 1.3f};
constexpr float turret_depth = 0.2f;
constexpr float lobe_depth = 0.16f;
constexpr float fibre_depth = 0.3f;

constexpr float core_depth = 120;
constexpr float plume_thinning = 1.5f;  // A logarithm, over its length.
constexpr float core_age = 0.25f;       // Its ice is made a little upwind.
constexpr float full_rising = 0.7f;     // Beyond what sets a storm off.

/// `offset` is from the storm's core, in its radii. `own` is any place, for its noise.
float storm_depth(const Vec3& offset, const Vec3& own, const StormAir& air, float footprint) {
  const float downwind = offset.dot(air.wind);
  const Vec3 across = offset - air.wind * downwind;
  const float distance =
      std::sqrt(across.length2() + squared(downwind > 0 ? downwind / plume_length : downwind));
  if (distance > outskirts.leave) return 0;
  const float age = saturated(downwind / plume_length + core_age);
  const SolidNoise& noise = SolidNoise::shared();
  // Fibres fan out from the core.
  const Vec3 fibre = own + across / (0.6f + age) + air.wind * (downwind / 5);
  const float fraying =
      blend(lobe_depth * air.lobes, fibre_depth * noise.seen_at(fibre, plume_fibre, footprint).level,
            std::sqrt(age));
  const float inside = 1 - distance + turret_depth * noise.at(own + offset, turret_size).level + fraying;
  return core_depth *
         squared(squared(saturated((inside + halo_width) / blend(fringe_widths, std::sqrt(age))))) *
         std::exp(-plume_thinning * age) * smoothstep(outskirts.reversed(), distance);
}

}  // namespace

Storms storms_at(const Vec3& direction, const StormAir& air, float footprint) {
  if (air.rising <= 0) return {};
  Storms storms;
  for (const auto& [spacing, independence] : generations) {
    const float rising = air.rising * independence + storms.nearness;
    const Vec3 place = direction / spacing;
    const Imath::V3i first = cell_at(place);
    for (int corner = 0; corner < 8; ++corner) {
      const Imath::V3i cell = first + Imath::V3i(corner & 1, corner >> 1 & 1, corner >> 2);
      const LatticeHash dice(cell.x, cell.y, cell.z);
      const float vigour = saturated((rising - dice[3]) / full_rising);
      if (vigour == 0) continue;
      // That of the storm with its plume.
      const Vec3 middle = Vec3(cell) + (Vec3(dice[0], dice[1], dice[2]) - Vec3(0.5f)) * storm_scatter;
      const float rise = (middle - place).dot(direction);
      const float presence = smoothstep(storm_layer.reversed(), std::abs(rise));
      if (presence == 0) continue;
      const float radius = blend(0.75f, 1.f, vigour) * blend(storm_radii.reversed(), 2 * std::abs(rise));
      const Vec3 aside = place - middle + direction * rise;
      const Vec3 offset = aside / radius + air.wind * ((plume_length - 1) / 2);
      const float gust = smoothstep(gust_reach.reversed(), aside.length()) *
                         std::sqrt(spacing / generations.front().spacing);
      storms.nearness = std::max(storms.nearness, presence * vigour * gust);
      storms.depth += presence * squared(vigour) * vigour *
                      storm_depth(offset, middle, air, footprint / (spacing * radius));
    }
  }
  return storms;
}

}  // namespace scarp
