// Broken rock, finer than any mesh: sharp-edged faces, each with its own tilt and tone, and cracks between.
#pragma once

#include "scarp/render/maths/vectors.hpp"

namespace scarp {

struct Fracture {
  Vec3 tilt{0};    ///< Of deviation about 1 in each part.
  float tone = 1;  ///< Multiplies the albedo; its mean is 1.
};

/// Smooth noise of deviation 1 at three sizes, each about an eighth of the last, which bends the joints.
using Warps = std::array<Vec3, 3>;

/// At a place in metres, where a pixel is `footprint` wide. No face is wider than `largest`. `bedding` is
/// 0 for massive rock, and 1 for level beds.
Fracture fracture_at(const Vec3& place, const Warps& warps, float largest, float bedding, float footprint);

}  // namespace scarp
