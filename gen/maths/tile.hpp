// Tiles: planar rasters whose last row and column repeat their first.
#pragma once

#include "scarp/core/terrain.hpp"

namespace scarp {

/// Without the repeated row and column.
Grid<float> one_period(const Grid<float>& tile);

/// `period` laid out again and again to fill `size`, with its first sample `margin` in from the corner.
Grid<float> repeated(const Grid<float>& period, Size size, int margin = 0);

/// A Gaussian blur that runs on across the edges.
Grid<float> blurred_tile(const Grid<float>& tile, double sigma);

}  // namespace scarp
