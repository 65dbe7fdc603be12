// What a camera does for a picture's finest detail.
#pragma once

#include "scarp/render/maths/vectors.hpp"
#include "scarp/render/settings.hpp"

namespace scarp {

/// A local Wiener filter (Lee, 1980), along rows and columns apart. Where detail stands above the noise, it
/// gets back the contrast that `filter` took. Where there is only noise, as along a ripple, that is smoothed.
/// `shown` is toned, linear light, of which only opaque parts change. `noise` is a `Film`'s.
void sharpen(Image& shown, const Image& noise, PixelFilter filter);

}  // namespace scarp
