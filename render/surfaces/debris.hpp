// What falls and slides from cliffs, as it shows on the ground below them.
#pragma once

#include "scarp/render/shapes/lie.hpp"
#include "scarp/render/surfaces/site.hpp"

namespace scarp {

/// The share of open ground that it covers.
inline float debris_share(const Site& at) {
  constexpr float busiest_chute = 0.6f;   // Plants creep back over even that, here and there.
  constexpr float lowland_share = 0.75f;  // They grow faster low down.
  constexpr Site::Weights chute_breaks{.broad = 0.22f, .patchy = 0.18f, .clumpy = 0.22f, .fine = 0.18f};
  constexpr Site::Weights tongues{.gully = 0.25f, .patchy = 0.13f, .clumpy = 0.15f, .fine = 0.17f};
  const float swept =
      std::min(at.chute, busiest_chute * blend(lowland_share, 1.f, smoothstep(0.15f, 0.4f, at.altitude))) *
      (1 + at.weighed(chute_breaks));
  return smoothstep(0.46f, 0.6f, std::max(at.talus, swept) * (1 + at.weighed(tongues) + 0.3f * at.runnel.z));
}

/// Multiplies its albedo. It is pale where it is fresh, and lichen darkens it. `grain` is a fine noise.
inline Rgb debris_tone(const Site& at, const RockEntry& rock, float grain) {
  constexpr float chute_paleness = 0.16f;
  constexpr float fresh_paleness = 1.1f;
  constexpr float lichen_darkening = 0.2f;
  constexpr float streaks = 0.16f;
  constexpr float stone_shade = 0.2f;
  constexpr float rust = 0.25f;
  constexpr Site::Weights patches{.broad = 0.025f, .clumpy = 0.025f, .fine = 0.07f};
  const float on_cone = fresh_paleness * (at.scree - Lie::usual_scree) + at.weighed(patches) +
                        streaks * at.runnel.z - stone_shade;
  const float lichen = lichen_darkening * (1 - at.scree) * (1 + 0.6f * (at.runnel.z + at.slopes[0].z));
  const float paleness = chute_paleness * saturated(at.chute) * (0.5f + at.slopes[0].y) + 0.09f * grain -
                         lichen - 0.08f * at.gully + at.scree * on_cone;
  return blend(Rgb(1), rock.weathered, rust * at.scree * smoothstep(0, 1.5f, at.runnel.z - at.broad)) *
         (1 + paleness);
}

/// Multiplies the boulders on it. The largest roll furthest, and gather at a cone's toe and low in a chute.
inline float fall_sorting(const Site& at) {
  constexpr float at_toe = 25;
  constexpr float in_chute = 4;
  constexpr float unfed = 0.35f;  // With no cliff above it.
  return blend(unfed, 1.f, saturated(2 * std::max(at.talus, at.chute))) +
         in_chute * smoothstep(0.4f, 1, at.chute) * smoothstep(0.4f, 0.2f, at.altitude) +
         at_toe * smoothstep(0.8f, 0.5f, at.scree) * saturated(4 * at.scree);
}

}  // namespace scarp
