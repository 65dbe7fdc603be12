// Takes part of a finished terrain.
#pragma once

#include <filesystem>

#include "scarp/core/height_file.hpp"

namespace scarp {

/// A subdivision scheme's cells stay where they were on the ground.
Terrain cropped_plane(const Terrain& whole, const Extent& crop);

/// Makes holes of all that lies outside the areas of a vector file.
void clip(Terrain& terrain, const std::filesystem::path& file);

}  // namespace scarp
