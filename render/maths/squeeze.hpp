// A map of a landscape that is finest over the terrain, and still reaches far out into its surround.
#pragma once

#include <cmath>

namespace scarp::squeeze {

/// From the middle, each way.
inline constexpr float reach = 8;
inline constexpr float core = 1.2f;

/// From 0 at `-reach` to 1 at `reach`.
inline float share_of(float x) { return 0.5f + 0.5f * x / (core + (1 - core / reach) * std::abs(x)); }

/// The other way, for one of `side` samples.
inline float place_of(int sample, int side) {
  const float share = 2 * static_cast<float>(sample) / static_cast<float>(side - 1) - 1;
  return core * share / (1 - (1 - core / reach) * std::abs(share));
}

}  // namespace scarp::squeeze
