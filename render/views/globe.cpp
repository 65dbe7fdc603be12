// A planet from space, path-traced.
#include "scarp/render/integrator/integrator.hpp"
#include "scarp/render/views/view.hpp"

namespace scarp {
namespace {

constexpr float least_framed_radius = 1.04f;  // So that globes side by side are of one size.

class GlobeView : public PlanetView, private Lens {
 public:
  GlobeView(const Scene& scene, const World& world)
      : PlanetView(world.planet),
        globe_(world.globe),
        camera_(scene.camera, globe_frame(scene.view.latitude, scene.view.longitude),
                std::max(world.planet->highest_radius(), least_framed_radius), picture_size(scene)),
        sampling_(scene.image),
        reach_(std::max(world.planet->highest_radius(), globe_->air().outer_radius()) +
               2 * camera_.footprint(camera_.eye().length())) {
    if (scene.image.background.kind != Background::Kind::sky) return;
    space_ = {Rgb(scene.sky.model == SkyModel::uniform ? static_cast<float>(scene.sky.radiance) : 0), 1};
  }

  Gauge gauge(const Tile& tile) const override { return path_traced(*globe_, *this, sampling_, tile); }

  const Camera* camera() const override { return &camera_; }

 private:
  std::optional<Located> locate_direction(const Vec3& up) const override {
    const std::optional<Vec2> pixel = camera_.place_of(up * planet_->ball().radius(up));
    if (!pixel) return std::nullopt;
    return Located{*pixel, camera_.ray(*pixel).direction.dot(up) > 0};
  }

  std::optional<Vec3> direction_at(const Vec2& place) const override {
    const Ray sight = camera_.ray(place);
    const std::optional<Hit> hit = globe_->mesh().intersect(sight);
    return hit ? std::optional(unit(sight.at(hit->distance))) : std::nullopt;
  }

  Ray ray(const Vec2& place) const override { return camera_.ray(place); }
  Beam beam() const override { return camera_.beam(); }
  bool is_clear(Pixel pixel) const override { return clip_to_ball(ray(pixel.centre()), reach_).empty(); }
  Sample backdrop(const Vec2& /*place*/, const Ray& /*ray*/) const override { return space_; }

  std::shared_ptr<const Globe> globe_;
  Camera camera_;
  Sampling sampling_;
  float reach_;  ///< From the centre, to where there is surely nothing.
  Sample space_;
};

}  // namespace

std::unique_ptr<View> globe_view(const Scene& scene, const World& world) {
  return std::make_unique<GlobeView>(scene, world);
}

}  // namespace scarp
