#pragma once

#include "scarp/render/maths/vectors.hpp"

namespace scarp {

/// Rock broken into blocks about a unit across, each with a nearly plane face of its own. Mostly within ±1.
/// One face gives way to the next over `joint_width`.
float block_noise(const Vec3& place, int octave, float joint_width);

}  // namespace scarp
