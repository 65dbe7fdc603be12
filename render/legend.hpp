// What a reader needs beside a picture: its colour scale, its length scale, and where things are in it.
#pragma once

#include "scarp/render/scene.hpp"

namespace scarp {

struct ColourBar {
  std::vector<Colour> colours;  ///< Evenly spaced from `low` to `high`.
  double low = 0;               ///< In metres where they are known, and otherwise in the terrain's own units.
  double high = 0;
  bool in_metres = false;
};

struct Legend {
  std::optional<ColourBar> colour_bar;  ///< Where colour stands for height.
  /// Across the picture's centre, where the terrain has a cell size and the view has one scale.
  std::optional<double> metres_per_pixel;
};

Legend legend(const Scene& scene, const Terrain& terrain);

/// Where a sample of a planar terrain lies in the scene's world: a value for `camera.look_at`.
std::array<double, 3> world_position(const Scene& scene, const Terrain& terrain, Point sample);

}  // namespace scarp
