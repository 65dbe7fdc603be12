// A camera's grain, which lies over the whole picture alike.
#pragma once

#include "scarp/render/maths/vectors.hpp"

namespace scarp {

/// Its deviation, in the square root of the light that is shown: about 1.4 levels of 255.
inline constexpr float least_grain = 0.0055f;

/// Sampling leaves grain on the ground but none in the sky, which then looks pasted in. This makes up the
/// difference wherever there is less than `least_grain`. The arguments are as for `sharpen`.
void even_out_grain(Image& shown, const Image& noise);

}  // namespace scarp
