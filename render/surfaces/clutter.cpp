#include "scarp/render/surfaces/clutter.hpp"

#include "scarp/render/maths/lattice_hash.hpp"
#include "scarp/render/maths/solid_noise.hpp"

namespace scarp {
namespace {

constexpr float dome_ratio = 2.3f;  // From one size to the next.
constexpr float crowding_ratio = 1.7f;
constexpr float smallest_dome = 0.08f;   // Metres.
constexpr Span dome_pixels{0.6f, 1.4f};  // Over which a size comes to show.
constexpr Span ball_pixels{7, 14};       // Over which it would show as a ball, and is left to the meshes.
constexpr float dome_stride = 0.7f;      // In cells, along the ray.
constexpr int most_strides = 3;
constexpr float shade_radii = 1.5f;
constexpr float most_crowding = 0.65f;    // A fuller lattice shows its rows.
constexpr Vec2 lattice_turn(0.8f, 0.6f);  // Each size lies aslant of the last, or their rows would line up.

}  // namespace

Clutter clutter_at(const Footfall& ground, float crowding, float widest) {
  const Vec3& up = ground.normal;
  const Vec3& back = ground.to_eye;
  const Vec2 fall = Vec2(up.x, up.y) / std::max(up.z, 0.3f);
  // Back to where the ray is higher than any dome.
  const int strides =
      std::min(static_cast<int>(std::lround(dome_radii.leave / dome_stride / std::max(up.dot(back), 0.1f))),
               most_strides);
  Clutter clutter;
  float size = widest_dome;
  Vec2 axis = lattice_turn;
  for (int octave = 1; size > std::max(smallest_dome, dome_pixels.enter * ground.footprint); ++octave) {
    const Vec2 at = turned_in_plan({ground.place.x, ground.place.y}, axis) / size;
    const Vec2 step = turned_in_plan({back.x, back.y}, axis) * dome_stride;
    const float pixels = size / ground.footprint;
    const float filled =
        size > widest ? 0 : std::min(crowding, most_crowding) * smoothstep(ball_pixels.reversed(), pixels);
    const float shown = smoothstep(dome_pixels, pixels);
    for (int stride = strides; stride >= 0 && filled > 0; --stride) {
      const Vec2 passed = at + step * static_cast<float>(stride);
      const Vec2 corner(std::floor(passed.x), std::floor(passed.y));
      const LatticeHash dice(static_cast<int>(corner.x), static_cast<int>(corner.y), octave);
      if (dice[5] >= filled) continue;
      const float radius = blend(dome_radii.reversed(), dice[5] / filled);
      const Vec2 plan = turned_in_plan(corner - at + Vec2(radius) + Vec2(dice[3], dice[4]) * (1 - 2 * radius),
                                       {axis.x, -axis.y});
      const Vec3 middle = Vec3(plan.x, plan.y, -plan.dot(fall)) / radius;
      const Vec3 aside = back * middle.dot(back) - middle;
      if (const float chord = 1 - aside.length2(); chord > 0) {
        const Vec3 out = aside + back * std::sqrt(chord);
        if (out.dot(up) > 0)
          return {StrewnDome{out, Vec3(dice[0], dice[1], dice[2]) - Vec3(0.5f), shown},
                  shown * smoothstep(0.5f, 0, out.dot(up))};
      }
      clutter.shade = std::max(clutter.shade, shown * smoothstep(shade_radii, 1, middle.length()));
    }
    size /= dome_ratio;
    axis = turned_in_plan(axis, lattice_turn);
    crowding *= crowding_ratio;
  }
  return clutter;
}

Rubble rubble_at(const Footfall& ground, float share) {
  constexpr Span hiding_footprints{0.8f, 2.6f};  // Metres.
  constexpr float finest_pixels = 0.35f;
  constexpr float contrast = 0.15f;  // A logarithm.
  constexpr float tilt = 0.15f;
  const float shown = share * smoothstep(hiding_footprints.reversed(), ground.footprint);
  if (shown == 0) return {};
  Vec3 sum(0);
  for (const auto [size, weight] : octaves_from<3>(finest_pixels * ground.footprint))
    sum += SolidNoise::shared().at(ground.place, size).slope * (shown * weight);
  return {std::exp(contrast * sum.z), sum * tilt};
}

}  // namespace scarp
