#pragma once

#include <filesystem>
#include <functional>

#include "scarp/core/terrain.hpp"

namespace scarp {

/// Makes a finished TIFF a GeoTIFF, in place.
void geotag(const std::filesystem::path& tiff, const Georeference& place);

/// Calls `write` for a plain TIFF, and makes that a GeoTIFF before it takes the name `file`.
void write_geotagged(const std::filesystem::path& file, const Georeference& place,
                     const std::function<void(const std::filesystem::path& tiff)>& write);

/// As `write_atomically`, for a GeoTIFF. GDAL puts a coordinate system that the format's keys cannot hold,
/// such as Equal Earth, in a side file, and that is kept too.
void write_with_overflow(const std::filesystem::path& file,
                         const std::function<void(const std::filesystem::path& tiff)>& write);

}  // namespace scarp
