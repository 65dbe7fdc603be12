#pragma once

#include <filesystem>

#include "scarp/core/terrain.hpp"

namespace scarp {

/// Makes a finished TIFF a GeoTIFF, in place.
void geotag(const std::filesystem::path& tiff, const Georeference& place);

}  // namespace scarp
