// The tops of thunderstorms, as they are seen from orbit. Lengths are radians.
#pragma once

#include "scarp/render/maths/vectors.hpp"

namespace scarp {

struct StormAir {
  float rising;  ///< The chance of a storm at each place where one could stand. Past 1, they strengthen.
  Vec3 wind;     ///< A unit along the ground, at the height of their tops.
  float lobes;   ///< Noise of about deviation 1, for their upwind edges.
};

struct Storms {
  float depth = 0;     ///< Optical.
  float nearness = 0;  ///< From 0 out of their gusts' reach, to 1 under the largest.
};

/// Over a `direction`. Each is round and sharp upwind, and trails a fibrous plume.
Storms storms_at(const Vec3& direction, const StormAir& air, float footprint);

}  // namespace scarp
