#include "scarp/render/views/view.hpp"

#include "scarp/render/maths/projection.hpp"

namespace scarp {

std::optional<MapGrid> map_grid_of(const Scene& scene, const Terrain& terrain) {
  const ViewSettings& view = scene.view;
  const bool is_plain =
      is_projected(view) ? is_coordinate_system(view.projection) : view.latitude == 0 && view.longitude == 0;
  if (terrain.domain == Domain::sphere && !is_plain) return std::nullopt;
  return MapGrid(
      terrain,
      is_projected(view) ? projected_sheet(MapFrame(terrain), terrain.domain, view.projection)
                         : own_sheet(terrain),
      picture_size(scene), scene.camera.zoom,
      scene.camera.aim ? std::optional(locate(*scene.camera.aim, terrain, "camera.aim")) : std::nullopt);
}

std::unique_ptr<View> make_view(const Scene& scene, const World& world) {
  switch (scene.view.kind) {
    case ViewKind::mountain:
      return mountain_view(scene, world);
    case ViewKind::wireframe:
      return wireframe_view(scene, world);
    case ViewKind::globe:
      return globe_view(scene, world);
    case ViewKind::map:
    case ViewKind::raking:
      break;
  }
  return world.planet ? world_map_view(scene, world) : flat_map_view(scene, world);
}

}  // namespace scarp
