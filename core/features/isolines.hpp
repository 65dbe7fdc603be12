// Lines of equal value through a raster.
#pragma once

#include <vector>

#include "scarp/core/codecs.hpp"
#include "scarp/core/terrain.hpp"

namespace scarp {

struct Isoline {
  double level = 0;
  std::vector<Point> points;  ///< In samples.
};

/// One or more lines at each multiple of `interval` from `base`, through every `stride`-th sample. They stop
/// at holes, and values are clamped to `limits`.
std::vector<Isoline> isolines(const Grid<float>& values, double interval, int stride, Bounds limits,
                              double base = 0);

}  // namespace scarp
