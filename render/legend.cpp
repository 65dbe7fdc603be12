#include "scarp/render/legend.hpp"

#include "scarp/render/render.hpp"
#include "scarp/render/staging.hpp"
#include "scarp/render/views/flat_map.hpp"
#include "scarp/render/views/mountain.hpp"

namespace scarp {
namespace {

std::optional<double> metres_per_pixel(const Scene& scene, const Terrain& terrain) {
  if (terrain.domain == Domain::sphere || !terrain.cell_size) return std::nullopt;
  const Placement placement(terrain, scene.view);
  if (scene.view.kind == ViewKind::map) return flat_map_pitch(scene, placement) * *placement.metres_per_unit;
  if (scene.view.base == Base::landscape) return std::nullopt;
  const Subject subject = mountain_subject(scene, landform_bounds(placement, scene.view.base));
  const Camera camera(scene.camera, subject, picture_size(scene));
  const Vec3 target = scene.camera.look_at ? to_vec3(*scene.camera.look_at) : subject.centre;
  return camera.footprint((target - camera.eye()).length()) * *placement.metres_per_unit;
}

}  // namespace

Legend legend(const Scene& scene, const Terrain& terrain) {
  const Terrain shown = staged(scene, terrain);
  Legend legend{.metres_per_pixel = metres_per_pixel(scene, shown)};
  const bool is_bare = scene.view.kind == ViewKind::wireframe && !scene.wireframe.shaded;
  if (const auto ramp = ramp_of(scene.surface); ramp && !is_bare) {
    const HeightRange land = land_range(height_range(shown.heights), shown.sea_level);
    legend.colour_bar = {ramp->colours, land.min * terrain.metres_per_unit,
                         land.max * terrain.metres_per_unit, terrain.cell_size.has_value()};
  }
  return legend;
}

std::array<double, 3> world_position(const Scene& scene, const Terrain& terrain, Point sample) {
  const Placement placement(terrain, scene.view);
  const Vec2 place = placement.position(sample);
  const float z =
      placement.z(GridCell(placement.size, static_cast<float>(sample.x), static_cast<float>(sample.y))
                      .blend_of(terrain.heights));
  return {place.x, place.y, std::isnan(z) ? 0 : z};
}

}  // namespace scarp
