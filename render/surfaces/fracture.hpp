// Broken rock, finer than any mesh: jointed faces with their stains.
// Places are in metres, where a pixel is `footprint` wide.
#pragma once

#include "scarp/render/shapes/rocks.hpp"

namespace scarp {

struct Fracture {
  Vec3 tilt{0};  ///< Of deviation about 1 in each part.
  Rgb tone{1};   ///< Multiplies the albedo; its mean is about 1.2.
};

/// Smooth noise of deviation 1 at three sizes, each about an eighth of the last, which bends the joints.
using Warps = std::array<Vec3, 3>;

inline Vec3 warp_of(const Warps& warps, const Vec3& weights) {
  return warps[0] * weights.x + warps[1] * weights.y + warps[2] * weights.z;
}

/// Water stains it as far as it is `sheer`, from 0 to 1.
Fracture rock_face(const RockEntry& rock, const Vec3& place, const Warps& warps, float sheer,
                   float footprint);

}  // namespace scarp
