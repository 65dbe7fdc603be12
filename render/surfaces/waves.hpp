// What stirs water: wind on the sea and on lakes, surf on a shore, and a river's current.
#pragma once

#include "scarp/render/shapes/waterways.hpp"
#include "scarp/render/surfaces/water.hpp"

namespace scarp {

/// Waves that a pixel can resolve tilt the surface; the rest roughen it.
struct Waves {
  float unresolved;  ///< Their typical slope.
  Vec2 tilt;
};

/// For a world with no true scale, in its own units. `slope` is typical of all the waves.
Waves scaleless_waves(float slope, const Vec3& position, float footprint);

// The rest take places and widths in metres.

Waves true_waves(float slope, const Vec3& place, float footprint);

inline constexpr Rgb foam(0.72f, 0.76f, 0.77f);

/// Whether there is foam at a point of the sea. It is a lace of bubbles finer than any pixel, whose samples
/// average it.
bool is_surf(const Water& water, float depth, const Vec3& place);

/// Its edge is ragged, and shoals break its surface.
bool is_in_river(const Riverside& river, const Vec3& place);

struct Current {
  Rgb body;
  Waves waves;
};

/// `fall` is the river's own slope.
Current current_at(const Water& water, const Riverside& river, float fall, const Rgb& bed, const Vec3& place,
                   float footprint);

}  // namespace scarp
