// Waves that break. Lengths are in metres.
#pragma once

#include "scarp/render/surfaces/water.hpp"

namespace scarp {

inline constexpr float breaking_depth = 2.2f;  ///< Where surf begins, in heights of its tallest breaker.

/// Calm water has none.
float tallest_breaker(const Water& water);

/// A point of the sea, in one wave.
struct Shoal {
  Vec3 place;
  float depth;
  float phase;  ///< Whole at a wave's front, and growing out to sea.
};

/// Bends the even fronts of a `phase` that `WaveExposure` gives.
float wavering(float phase, const Vec3& place);

/// How far the water leans out to sea, on the long back of a wave that feels the bottom. Its face is steeper.
float shoaling_tilt(const Water& water, const Shoal& shoal);

/// What is laid over the water.
struct Froth {
  Rgb light;    ///< Beside that of thick foam which lies level.
  float cover;  ///< A share.
};

/// The level sheet that a breaker leaves behind it, and the swash along the shore.
Froth sheet_at(const Water& water, const Shoal& shoal);

inline constexpr float highest_spray = 1.6f;  ///< In heights of the tallest breaker, as a `rise` is.

/// A wave's front is drawn as a wall: steep and green before it breaks, and then a heap of foam under spray.
Froth front_at(const Water& water, const Shoal& shoal, float rise);

/// What spent breakers leave, and rip currents draw out to sea.
struct Backwash {
  Froth foam;
  Froth bubbles;  ///< Those under the surface, which with stirred sand make it milky and hide its bed.
};
Backwash backwash_at(const Water& water, float depth, const Vec3& place);

/// Whether a ray that lands over some depth may have passed through a breaker.
bool may_meet_surf(const Water& water, float depth);

/// Foam is heaped in clots, which break its edges and shade each other. Green water stays smooth. `face` is
/// as `Onlooker::upright` gives it.
Froth clotted(const Froth& froth, const Vec3& face, float footprint);

/// The share that foam covers on a rock that the waves burst against.
float splash_at(const Vec3& place, float rise);

/// The same on a wave in deep water, whose `crest` is some deviations high.
float whitecap_at(float crest, const Vec3& place);

}  // namespace scarp
