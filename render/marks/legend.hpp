// What a reader needs beside a picture: its colour scale, its length scale, and where things are in it.
#pragma once

#include "scarp/render/scene.hpp"
#include "scarp/render/surfaces/colour_bar.hpp"

namespace scarp {

struct Legend {
  std::optional<ColourBar> colour_bar;  ///< Where colour stands for height.
  /// Across the picture's centre, where the terrain has a cell size and the view has one scale.
  std::optional<double> metres_per_pixel;
};

Legend legend(const Scene& scene, const Terrain& terrain);

/// Where a sample of a planar terrain lies in the scene's world: a value for `camera.look_at`.
std::array<double, 3> world_position(const Scene& scene, const Terrain& terrain, Point sample);

}  // namespace scarp
