// How a camera's sensor and its processing pass fine detail.
#pragma once

#include "scarp/render/maths/vectors.hpp"

namespace scarp {

/// A render has full contrast and its own colour in every pixel, and so looks stippled. A camera keeps two
/// fifths of the finest contrast and all from five pixels up, and has colour at a third of the resolution.
/// `shown` is toned, linear light, of which only opaque parts change or count.
void apply_camera_response(Image& shown);

}  // namespace scarp
