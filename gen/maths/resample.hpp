#pragma once

#include "scarp/core/terrain.hpp"

namespace scarp {

/// Linear interpolation at a place in samples. A sphere wraps round; other edges extend outwards. The
/// result is a hole only if a hole has some weight in it.
float interpolated(const Grid<float>& values, Domain domain, Point place);

/// Where a sample of one raster lies on another that covers the same ground. A plane's corner samples
/// coincide; a sphere's samples are at pixel centres.
Point corresponding(Point sample, Size from, Size to, Domain domain);

}  // namespace scarp
