#include "scarp/render/views/view.hpp"

namespace scarp {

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
