// The waves that wind raises on the sea and on lakes.
#pragma once

#include "scarp/render/surfaces/water.hpp"

namespace scarp {

/// Waves that a pixel can resolve tilt the surface; the rest roughen it.
struct Waves {
  float unresolved;  ///< Their typical slope.
  Vec2 tilt;
  float whitecap = 0;  ///< From 0 to 1.
};

/// For a world with no true scale, in its own units. `slope` is typical of all the waves.
Waves scaleless_waves(float slope, const Vec3& position, float footprint);

// The rest take places and widths in metres.

/// The camera.
struct Onlooker {
  Vec3 eye{0};
  Vec2 heading{0, 1};

  /// Seen low, a wave shows its height and hides the water behind it, where a flat pattern would shrink to
  /// lines. So patterns are laid out across the heading, and by the integral of the dip, which is a height.
  Vec3 upright(const Vec3& place) const;
};

/// `open_slope` is that of open water, and `exposure` as `WaveExposure` gives it.
Waves true_waves(float open_slope, float exposure, const Vec3& place, float footprint,
                 const Onlooker& onlooker);

}  // namespace scarp
