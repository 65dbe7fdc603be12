// A planar terrain from above. Each sample is the centre of its own square of the map, so a picture of the
// raster's size shows one sample a pixel.
#include "scarp/render/views/flat_map.hpp"

#include "scarp/render/render.hpp"
#include "scarp/render/surface/biomes.hpp"
#include "scarp/render/surface/land.hpp"
#include "scarp/render/views/hill_shade.hpp"

namespace scarp {
namespace {

Vec2 mapped_extent(const Placement& placement) {
  const Vec2 samples(Imath::V2i(placement.size.width, placement.size.height));
  return placement.half_extent * 2 * samples / (samples - Vec2(1));
}

class FlatMapView : public View {
 public:
  FlatMapView(const Scene& scene, Terrain terrain)
      : land_(scene, std::move(terrain)),
        water_(scene.water),
        shade_(scene),
        style_(scene.surface.style),
        centre_(Vec2(Imath::V2i(picture_size(scene).width, picture_size(scene).height)) / 2),
        half_extent_(mapped_extent(land_.relief().placement()) / 2),
        pitch_(flat_map_pitch(scene, land_.relief().placement())),
        grid_side_(picture_size(scene) == land_.relief().size() ? 1 : shade_.grid_side()) {}

  Grid<Sample> measure(const Tile& tile, SampleRun /*run*/) const override {
    return each_pixel(tile, [&](Pixel pixel) {
      return mean_of_grid(pixel, grid_side_, [&](const Vec2& place) { return look(place); });
    });
  }

 private:
  Sample look(const Vec2& place) const {
    const Vec2 at((place.x - centre_.x) * pitch_, (centre_.y - place.y) * pitch_);
    if (std::abs(at.x) > half_extent_.x || std::abs(at.y) > half_extent_.y) return {};
    const Relief& relief = land_.relief();
    const Vec3 position(at.x, at.y, relief.height_at(at.x, at.y));
    if (std::isnan(position.z)) return {};
    const float top = relief.placement().top;
    if (const auto sea = land_.sea(); sea && position.z <= *sea) {
      const float depth = (*sea - position.z) / std::max(top, 1e-6f);
      const Rgb colour = style_ == Style::mask ? Rgb(0) : chart_water(water_, style_, depth);
      return Sample::of_surface(shade_(colour, zenith), zenith, colour, top - *sea);
    }
    const Material material = land_.material({position, at, relief.smooth_at(position).normal, pitch_});
    return Sample::of_surface(shade_(material.albedo, material.normal), material.normal, material.albedo,
                              top - position.z);
  }

  Land land_;
  Water water_;
  HillShade shade_;
  Style style_;
  Vec2 centre_;
  Vec2 half_extent_;
  float pitch_;
  int grid_side_;
};

}  // namespace

float flat_map_pitch(const Scene& scene, const Placement& placement) {
  const Vec2 fit =
      mapped_extent(placement) / Vec2(Imath::V2i(picture_size(scene).width, picture_size(scene).height));
  return std::max(fit.x, fit.y) / static_cast<float>(scene.camera.zoom);
}

std::unique_ptr<View> flat_map_view(const Scene& scene, Terrain terrain) {
  return std::make_unique<FlatMapView>(scene, std::move(terrain));
}

}  // namespace scarp
