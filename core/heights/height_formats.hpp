// Each format's own writer of heights.
#pragma once

#include <cstdint>

#include "scarp/core/height_file.hpp"
#include "scarp/core/image.hpp"
#include "scarp/core/rasters/raster.hpp"
#include "scarp/core/terrain.hpp"

namespace scarp {

using HeightWriter = void(const std::filesystem::path& file, const Terrain& terrain,
                          const HeightOutput& output);
HeightWriter write_exr_heights, write_png_heights, write_geotiff, write_pfm, write_npy, write_raw, write_r32,
    write_csv, write_esri_grid;

/// The nearest of the levels from `low_level` to 65535, which span `range`. A hole is 0.
std::uint16_t sixteen_bit_level(float height, HeightRange range, int low_level);

bool has_holes(const Terrain& terrain);

/// What comes before the samples in NumPy's .npy of a raster of floats.
std::string npy_header(Size size);

/// The bytes of a whole .npy file.
std::string to_npy(const Grid<float>& values);

void write_ground_picture(const std::filesystem::path& file, const Image& picture, const Terrain& terrain,
                          const std::string& description);

/// East, north and up as red, green and blue, each from −1…1 to 0…1, with no gamma. 16 bits where there is
/// room.
void write_normal_map(const std::filesystem::path& file, const Grid<std::array<float, 3>>& normals,
                      const Terrain& terrain, const std::string& description);

}  // namespace scarp
