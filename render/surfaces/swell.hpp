// The open sea's larger waves, which have height and hide one another. Lengths are in metres.
#pragma once

#include "scarp/render/maths/vectors.hpp"

namespace scarp {

/// The way that they run, a little west of north.
inline constexpr Vec2 swell_heading(-0.5f, 0.866f);
/// Along their crests.
inline constexpr Vec2 swell_side(swell_heading.y, -swell_heading.x);

/// The surface at one place.
struct Swell {
  float height = 0;
  Vec2 gradient{0};
  float crest = 0;  ///< How near it is to breaking, in deviations.
};

/// Long waves from far away, under a shorter sea that the wind has raised. `slope` is that of `water.waves`.
Swell swell_at(const Vec3& place, float slope);

/// What a ray first meets, on its `way` down to a `place` at the sea's mean level.
Swell swell_seen(const Vec3& place, const Vec3& way, float slope);

}  // namespace scarp
