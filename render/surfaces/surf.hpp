// Waves that break on a shore. Lengths are in metres.
#pragma once

#include "scarp/render/surfaces/water.hpp"

namespace scarp {

/// Calm water has none.
float tallest_breaker(const Water& water);

/// The normal of any foam above a point of the sea, at a `rise` of up to 1 for the tallest breaker. It is a
/// lace of bubbles finer than any pixel, whose samples average it.
std::optional<Vec3> foam_at(const Water& water, float depth, const Vec3& place, float rise);

/// The same on a rock that the waves burst against.
std::optional<Vec3> splash_at(const Vec3& place, float rise);

}  // namespace scarp
