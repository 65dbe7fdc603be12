// What water does to the ground beside it and under it.
#pragma once

#include "scarp/render/surfaces/site.hpp"

namespace scarp {

enum class Scour { none, surf };

/// Multiplies the albedo. Weed and coral grow in beds below the waves, and storms leave a line of it on the
/// beach. Algae coat whatever lies under calm water.
inline Rgb weed_tone(const Site& at, Scour scour) {
  constexpr Rgb algae(0.6f, 0.5f, 0.33f);
  constexpr Rgb weed(0.26f, 0.27f, 0.17f);
  constexpr Site::Weights beds{.broad = 0.5f, .patchy = 0.9f, .clumpy = 0.25f, .fine = 0.38f, .grit = 0.2f};
  // Metres.
  constexpr float wrack_height = 1.1f;
  constexpr float scoured_depth = 1.5f;
  if (at.above_water > 2 * wrack_height) return Rgb(1);
  const float growth = at.weighed(beds);
  const float share =
      at.above_water < 0
          ? smoothstep(0.1f, 0.7f, growth - 2.5f * smoothstep(-scoured_depth, 0, at.above_water))
          : smoothstep(0.3f, 0.1f, std::abs(at.above_water / wrack_height - 1 + 0.1f * at.fine)) *
                smoothstep(-0.3f, 0.8f, growth + at.grit);
  return blend(Rgb(1), weed, share) * (at.above_water < 0 && scour == Scour::none ? algae : Rgb(1));
}

/// As `Stoniness::rubble`. On a headland, waves wash the soil from between the boulders.
inline float washed_rubble(const Site& at) {
  constexpr float stoniest = 7;  // Beside scree.
  constexpr float reach = 4;     // Metres.
  constexpr float beach_slope = 0.35f;
  constexpr Site::Weights headlands{.valley = -0.6f, .patchy = 0.7f};
  return stoniest * smoothstep(reach, reach / 4, std::abs(at.above_water)) *
         smoothstep(-0.2f, 0.9f, at.weighed(headlands) + 2 * (at.broad_slope - beach_slope));
}

}  // namespace scarp
