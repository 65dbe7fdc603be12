// Where each texel of a drape lies on the raster that it is taken from.
#pragma once

#include "scarp/core/rasters/raster.hpp"

namespace scarp {

/// Columns and rows from the raster's outer corner. NaN where the projections have no such point.
using TexelMap = Grid<std::array<float, 2>>;

/// For `texels` that cover the same rectangle as the raster.
TexelMap stretched_map(Size raster, Size texels);

/// For `texels` that cover `extent` in the coordinates `own`, of a raster with a transform or control points.
/// If either has no place on a planet, they are taken to share one system.
TexelMap projected_map(const Raster& raster, const Georeference& own, const Extent& extent, Size texels);

}  // namespace scarp
