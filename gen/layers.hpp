// Quantities that follow from a terrain's heights, at each of its samples.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "scarp/core/terrain.hpp"

namespace scarp {

/// What `derive_layer` makes of any terrain:
///   slope     degrees from level, by Horn's 3×3 differences
///   aspect    the way that the ground faces, in degrees clockwise from true north, or with no place
///             from the raster's top; unknown where level
///   drainage  the area whose water runs through a sample, its own cell included
///   water     the depth below the terrain's sea level; 0 on dry ground
std::vector<std::string> derived_layer_names();

/// The terrain's own layer of that name, or else one of the above. Holes stay holes. A plane with no cell
/// size is taken to be five times as wide as its relief. Refuses any other name.
TerrainLayer derive_layer(const Terrain& terrain, std::string_view name);

/// Unit normals by the same differences as the slope, to the raster's right, to its top and to the sky.
/// Straight up in a hole.
Grid<std::array<float, 3>> ground_normals(const Terrain& terrain);

}  // namespace scarp
