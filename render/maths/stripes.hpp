#pragma once

#include "scarp/render/maths/vectors.hpp"

namespace scarp {

/// The cosine and sine of stripes whose frequency is `across`. They are laid about each point of a unit
/// lattice and blended, so that they can turn from place to place (phasor noise).
Vec2 stripes(const Vec2& place, const Vec2& across, int seed);

/// The same on a lattice in space.
Vec2 stripes(const Vec3& place, const Vec3& across);

/// From their cosine: sharp ribs and creases, with nearly plane faces between.
inline float zigzag(float cosine) { return cosine * (0.62f + 0.38f * squared(squared(cosine))); }

}  // namespace scarp
