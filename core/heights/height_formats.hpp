// Each format's own writer of heights.
#pragma once

#include <cstdint>

#include "scarp/core/height_file.hpp"
#include "scarp/core/rasters/raster.hpp"

namespace scarp {

using HeightWriter = void(const std::filesystem::path& file, const Terrain& terrain,
                          const HeightOutput& output);
HeightWriter write_exr_heights, write_png_heights, write_geotiff, write_pfm, write_npy, write_raw, write_r32,
    write_csv, write_esri_grid;

/// The nearest of the levels from `low_level` to 65535, which span `range`. A hole is 0.
std::uint16_t sixteen_bit_level(float height, HeightRange range, int low_level);

bool has_holes(const Terrain& terrain);

}  // namespace scarp
