// The colours of the ground itself, with no light, for textures and meshes.
#include "scarp/core/heights/height_formats.hpp"
#include "scarp/core/limits.hpp"
#include "scarp/core/parallel.hpp"
#include "scarp/render/plan/planner.hpp"
#include "scarp/render/render.hpp"

namespace scarp {

Image ground_picture(const Scene& scene, Terrain terrain, GroundPicture kind, std::optional<Size> size) {
  const Size samples = terrain.heights.size();
  const Size pixels = size.value_or(samples);
  require_memory(sizeof(Rgba) * static_cast<double>(pixels.area()), "its picture");
  Scene plain = scene;
  if (terrain.domain == Domain::sphere) {
    plain.view.kind = ViewKind::globe;
  } else if (!view_entry(plain.view.kind).traits.is_outdoors() || has_holes(terrain)) {
    plain.view.kind = ViewKind::map;  // A landscape's scenery would fill the holes.
  }
  plain.view.projection = ViewSettings().projection;
  if (kind == GroundPicture::cover) {
    plain.surface.style = Style::natural;
    plain.drape = {};
  }
  plain.view.repeat = 1;
  plain.image.size = {1. * pixels.width, 1. * pixels.height};
  const World world = Planner(std::move(terrain), WorldBuilder::Use::once).world(plain);
  Image picture(pixels);
  const auto albedo_at = [&](int column, int row) -> std::optional<Rgb> {
    if (world.is_planet()) {
      const auto direction = [&](double east, double south) {
        return direction_of({column + east, row + south}, picture.size());
      };
      const Vec3 here = direction(0, 0);
      const auto ground = world.planet().ground(here, {direction(1, 0) - here, direction(0, 1) - here});
      return ground ? std::optional(ground->albedo) : std::nullopt;
    }
    const HeightField& field = world.land().field();
    const Point sample{(column + 0.5) * samples.width / pixels.width - 0.5,
                       (row + 0.5) * samples.height / pixels.height - 0.5};
    const Point nearest{std::round(sample.x), std::round(sample.y)};
    Vec3 at = field.vertex(static_cast<int>(nearest.x), static_cast<int>(nearest.y));
    if (std::isnan(at.z)) return std::nullopt;
    if (pixels != samples) {
      at.x += static_cast<float>(sample.x - nearest.x) / field.samples_per_unit().x;
      at.y -= static_cast<float>(sample.y - nearest.y) / field.samples_per_unit().y;
      if (const float between = field.height_at(at.x, at.y); !std::isnan(between)) at.z = between;
    }
    const float footprint =
        static_cast<float>(1. * samples.width / pixels.width) / field.samples_per_unit().x;
    const ShadingPoint point{at, {at.x, at.y}, field.smooth_at(at).normal, footprint};
    return kind == GroundPicture::cover ? world.land().cover_at(point) : world.land().from_above(point).albedo;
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
