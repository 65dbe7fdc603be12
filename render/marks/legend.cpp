#include "scarp/render/marks/legend.hpp"

#include "scarp/render/views/mountain.hpp"
#include "scarp/render/views/plan.hpp"
#include "scarp/render/world/world.hpp"

namespace scarp {
namespace {

std::optional<double> metres_per_pixel(const Scene& scene, const World& world) {
  if (!world.land || !world.land->field().footing().metres_per_unit) return std::nullopt;
  const Footing& footing = world.land->field().footing();
  if (is_plan(scene.view.kind)) return Plan(scene, footing).pitch() * *footing.metres_per_unit;
  if (scene.view.base == Base::landscape) return std::nullopt;
  const Subject subject = mountain_subject(scene, framed_box(footing, scene.view.base));
  const Camera camera(scene.camera, subject, picture_size(scene));
  const Vec3 target = scene.camera.look_at ? to_vec3(*scene.camera.look_at) : subject.centre;
  return camera.footprint((target - camera.eye()).length()) * *footing.metres_per_unit;
}

}  // namespace

Legend legend(const Scene& scene, const Terrain& terrain) {
  const World world = WorldBuilder(terrain, WorldBuilder::Use::once).colouring(scene);
  Legend legend{.metres_per_pixel = metres_per_pixel(scene, world)};
  const bool is_bare = scene.view.kind == ViewKind::wireframe && !scene.wireframe.shaded;
  if (!is_bare) legend.colour_bar = world.coat().drape ? world.coat().drape_bar() : world.coat().height_bar();
  return legend;
}

std::array<double, 3> world_position(const Scene& scene, const Terrain& terrain, Point sample) {
  const Footing footing(terrain, height_range(terrain.heights), scene.view);
  const Vec2 place = footing.position(sample);
  const float z = footing.z_at(terrain.heights, sample);
  return {place.x, place.y, std::isnan(z) ? 0 : z};
}

}  // namespace scarp
