// Waves that break. Lengths are in metres.
#pragma once

#include "scarp/render/surfaces/water.hpp"

namespace scarp {

inline constexpr float breaking_depth = 2.2f;  ///< Where surf begins, in heights of its tallest breaker.

/// Calm water has none.
float tallest_breaker(const Water& water);

/// The share that foam covers above a point of the sea, at a `rise` of up to 1 for the tallest breaker.
float foam_at(const Water& water, float depth, const Vec3& place, float rise);

/// The same for the steep, clear face of a wave that is about to break, and its light as `foam_light` gives
/// it.
float green_water_at(const Water& water, float depth, const Vec3& place, float rise);
Rgb green_water_light(float rise);

/// What spent breakers leave, and rip currents draw out to sea.
struct Backwash {
  float foam = 0;     ///< The share that it covers.
  float bubbles = 0;  ///< The same for those under the surface, which make it milky.

  static constexpr Rgb bubble_light{0.3f, 0.72f, 0.72f};  ///< As `foam_light` gives it.
};
Backwash backwash_at(const Water& water, float depth, const Vec3& place);

/// Whether a ray that lands over some depth may have passed through a breaker.
bool may_meet_surf(const Water& water, float depth);

/// How bright foam is at that `rise`, beside thick foam that lies level.
Rgb foam_light(float rise);

/// Foam is heaped in clots, which break its edges and shade each other.
struct Clots {
  float cover;
  float light;  ///< Beside that on smooth foam.
};
/// `face` is as `Onlooker::upright` gives it.
Clots clotted(float cover, const Vec3& face, float footprint);

/// The share that foam covers on a rock that the waves burst against.
float splash_at(const Vec3& place, float rise);

/// The same on a wave in deep water, whose `crest` is some deviations high.
float whitecap_at(float crest, const Vec3& place);

}  // namespace scarp
