// Pictures that lie on a terrain, a pixel a sample. They keep its place: a TIFF inside, and others beside.
#pragma once

#include <array>

#include "scarp/core/image.hpp"
#include "scarp/core/terrain.hpp"

namespace scarp {

void write_ground_picture(const std::filesystem::path& file, const Image& picture, const Terrain& terrain,
                          const std::string& description);

/// East, north and up as red, green and blue, each from −1…1 to 0…1, with no gamma. 16 bits where there is
/// room.
void write_normal_map(const std::filesystem::path& file, const Grid<std::array<float, 3>>& normals,
                      const Terrain& terrain, const std::string& description);

}  // namespace scarp
