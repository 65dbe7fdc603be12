// The colours of the ground itself, with no light, for textures and meshes.
#include "scarp/core/parallel.hpp"
#include "scarp/render/jobs/settling.hpp"
#include "scarp/render/render.hpp"

namespace scarp {

Image ground_picture(const Scene& scene, Terrain terrain, GroundPicture kind) {
  Scene plain = scene;
  if (plain.view.kind != ViewKind::mountain && plain.view.kind != ViewKind::globe)
    plain.view.kind = ViewKind::map;
  if (terrain.domain == Domain::sphere) plain.view.kind = ViewKind::globe;
  if (kind == GroundPicture::cover) {
    plain.surface.style = Style::natural;
    plain.drape = {};
  }
  plain.view.repeat = 1;
  plain.view.outskirts = false;
  plain.image.size = {1. * terrain.heights.width(), 1. * terrain.heights.height()};
  WorldBuilder builder(std::move(terrain), WorldBuilder::Use::once);
  const World world = builder.colouring(with_settings(plain, ground_settings(plain, builder.staged(plain))));
  Image picture(world.terrain->heights.size());
  const auto albedo_at = [&](int column, int row) -> std::optional<Rgb> {
    if (world.planet) {
      const auto direction = [&](double east, double south) {
        return direction_of({column + east, row + south}, picture.size());
      };
      const Vec3 here = direction(0, 0);
      const auto ground = world.planet->ground(here, {direction(1, 0) - here, direction(0, 1) - here});
      return ground ? std::optional(ground->albedo) : std::nullopt;
    }
    const HeightField& field = world.land->field();
    const Vec3 at = field.vertex(column, row);
    if (std::isnan(at.z)) return std::nullopt;
    const Site site{at, {at.x, at.y}, field.smooth_at(at).normal, 1 / field.samples_per_unit().x};
    return kind == GroundPicture::cover ? world.land->cover_at(site) : world.land->from_above(site).albedo;
  };
  parallel_for(picture.height(), [&](int row) {
    for (int column = 0; column < picture.width(); ++column) {
      const std::optional<Rgb> albedo = albedo_at(column, row);
      picture(column, row) = albedo ? Rgba{albedo->x, albedo->y, albedo->z, 1} : Rgba{0, 0, 0, 0};
    }
  });
  return picture;
}

}  // namespace scarp
