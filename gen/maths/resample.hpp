#pragma once

#include "scarp/core/terrain.hpp"

namespace scarp {

/// Linear interpolation at a place in samples. A sphere wraps round; other edges extend outwards. The
/// result is a hole only if a hole has some weight in it.
float interpolated(const Grid<float>& values, Domain domain, Point place);

/// The same ground at another size, by that interpolation. Each place is moved at random by up to `jitter`
/// samples.
Grid<float> resampled(const Grid<float>& source, Domain domain, Size size, double jitter = 0,
                      std::uint64_t key = 0);

/// A raster of the same shape with `side` samples along its longer side; for a sphere, that is its width.
Size with_longer_side(Size size, Domain domain, int side);

/// Where a sample of one raster lies on another that covers the same ground. A plane's corner samples
/// coincide; a sphere's samples are at pixel centres.
Point corresponding(Point sample, Size from, Size to, Domain domain);

}  // namespace scarp
