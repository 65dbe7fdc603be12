#include "scarp/core/geo/spacing.hpp"
#include "scarp/render/jobs/ground.hpp"
#include "scarp/render/plan/decisions.hpp"
#include "scarp/render/surfaces/looks.hpp"

namespace scarp {

ExportScale export_scale(const Scene& scene, const Terrain& terrain) {
  ExportScale scale{terrain.cell_size, scene.view.exaggeration};
  const HeightRange heights = height_range(terrain.heights);
  const double span = spanned_range(heights, scene.view.range).span();
  const CellSize cell = cell_or_nominal(terrain);
  const auto [width, height] = terrain.heights.size();
  if (terrain.domain == Domain::sphere) {
    const double radius = cell.east * width / (2 * std::numbers::pi);
    if (scene.view.relief && span > 0) scale.exaggeration *= *scene.view.relief * radius / span;
    if (scene.view.span && !terrain.cell_size) {
      const double growth = *scene.view.span / terrain.metres_per_unit / (2 * radius);
      scale = {CellSize{growth * cell.east, growth * cell.north}, growth * scale.exaggeration};
    }
    return scale;
  }
  const bool is_generated = scene.terrain.source() == TerrainSource::algorithm;
  if (!scene.view.relief && (terrain.cell_size || (!is_generated && !scene.view.span))) return scale;
  if (!terrain.cell_size) {
    const double side =
        scene.view.span.value_or(usual_span) / terrain.metres_per_unit / std::max({width - 1, height - 1, 1});
    scale.cell_size = CellSize{side, side};
  }
  const CellSize ground = scale.cell_size.value_or(cell);
  const double half_side = std::max(ground.east * (width - 1), ground.north * (height - 1)) / 2;
  const double relief = scene.view.relief.value_or(vertical_scale(scene, {}).usual_relief);
  if (span > 0) scale.exaggeration *= relief * half_side / span;
  return scale;
}

}  // namespace scarp
