// The sea and the lakes that a scene would draw, for layers of heights.
#include "scarp/gen/hydrology/waters.hpp"
#include "scarp/gen/layers.hpp"
#include "scarp/render/jobs/ground.hpp"
#include "scarp/render/plan/decisions.hpp"

namespace scarp {

std::optional<float> scene_sea_level(const Scene& scene, Terrain& terrain) {
  return scene.water.level ? drawn_sea(scene.water, terrain)
                           : sea_level(terrain, preprocess_of(scene, facts_of(scene)));
}

void add_scene_lakes(const Scene& scene, Terrain& terrain) {
  if (!style_entry(scene.surface.style).invents) return;
  const Grid<float> levels = waters_of(terrain, {.lakes = scene.water.lakes}).lake_levels;
  TerrainLayer depths = derive_layer(terrain, "water");
  for (std::size_t n = 0; n < levels.values().size(); ++n) {
    if (!std::isnan(levels.values()[n]))
      depths.values.values()[n] = levels.values()[n] - terrain.heights.values()[n];
  }
  terrain.layers["water"] = std::move(depths);
}

}  // namespace scarp
