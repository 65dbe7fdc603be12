// Rasters and derived layers, laid on a terrain.
#pragma once

#include "scarp/core/rasters/laid_raster.hpp"
#include "scarp/render/settings.hpp"
#include "scarp/render/surfaces/drape.hpp"

namespace scarp {

/// With the source's title and unit, and notes that name it. A file has at most `side` texels along the
/// terrain.
LaidRaster lay_source(const Terrain& terrain, const DrapeSource& source, std::optional<float> sea, int side);

/// Its parameters are references, as `Memoized` passes them.
std::shared_ptr<const Drape> make_drape(const std::shared_ptr<const Terrain>& terrain,
                                        const DrapeSource& source, const std::optional<float>& sea,
                                        const int& side);

}  // namespace scarp
