// What a scene puts on its ground, with no camera and no light: for layers, textures and meshes.
#pragma once

#include "scarp/core/image.hpp"
#include "scarp/render/scene.hpp"

namespace scarp {

/// The scene's colours, with its drape and its sea, out to the edges of the cells. Holes are transparent.
/// With no `size` it has one pixel a sample.
Image ground_picture(const Scene& scene, const Terrain& terrain, std::optional<Size> size = {});

/// One kind of ground that the natural style lays.
struct CoverKind {
  std::string name;
  Colour colour;        ///< No other kind has it.
  Grid<float> weights;  ///< Its share at each sample. Those of all the kinds sum to 1, and in a hole to 0.
};

/// The look's layers, then trees and water. Refuses a sphere.
std::vector<CoverKind> ground_cover(const Scene& scene, const Terrain& terrain);

/// A tree, with its sizes in metres.
struct GroundTree {
  Point sample;  ///< Where it stands, as a column and a row.
  float ground;  ///< The terrain's height there.
  float height;
  float crown;  ///< Its width.
  std::string_view species;
};

/// Every tree that the natural style plants. Refuses a sphere.
std::vector<GroundTree> ground_trees(const Scene& scene, const Terrain& terrain);

/// The size at which a scene shows its terrain.
struct ExportScale {
  std::optional<CellSize> cell_size;
  double exaggeration = 1;  ///< From the terrain's heights to the unit of the cell size.
};

/// A file with no cell size keeps its own unit, unless the scene gives it a span or a relief.
ExportScale export_scale(const Scene& scene, const Terrain& terrain);

/// The level of the sea that the scene draws on the terrain, if any. It may nudge equal heights, as `flood`
/// does.
std::optional<float> scene_sea_level(const Scene& scene, Terrain& terrain);

/// Gives a terrain that has its sea level the layer `water`, with the scene's lakes in it.
void add_scene_lakes(const Scene& scene, Terrain& terrain);

}  // namespace scarp
