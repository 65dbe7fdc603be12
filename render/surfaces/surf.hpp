// Waves that break. Lengths are in metres.
#pragma once

#include "scarp/render/surfaces/water.hpp"

namespace scarp {

/// Calm water has none.
float tallest_breaker(const Water& water);

/// The share that foam covers above a point of the sea, at a `rise` of up to 1 for the tallest breaker.
float foam_at(const Water& water, float depth, const Vec3& place, float rise);

/// The same on a rock that the waves burst against.
float splash_at(const Vec3& place, float rise);

/// The same on a wave in deep water, whose `crest` is some deviations high.
float whitecap_at(float crest, const Vec3& place);

}  // namespace scarp
