// A planet from space, path-traced.
#include "scarp/render/views/view.hpp"

namespace scarp::views {
namespace {

constexpr float least_framed_radius = 1.04f;  // So that globes side by side are of one size.

class GlobeView : public PlanetView, private RayGenerator {
 public:
  GlobeView(const ViewPlan& plan, const World& world)
      : PlanetView(world.spherical().planet),
        globe_(world.spherical().traced.get()),
        camera_(plan.camera, globe_frame(plan.centre.lat, plan.centre.lon),
                std::max(planet_->highest_radius(), least_framed_radius), plan.picture),
        sampling_(plan.sampling),
        reach_(std::max(planet_->highest_radius(), globe_->air().outer_radius()) +
               2 * camera_.footprint(camera_.eye().length())) {
    if (plan.shows_sky)
      space_ = {Rgb(plan.sky.model == SkyModel::uniform ? static_cast<float>(plan.sky.radiance) : 0), 1};
  }

  TileSampler tile_sampler(const Tile& tile) const override {
    return path_traced(*globe_, *this, sampling_, tile);
  }

  const Camera* camera() const override { return &camera_; }

 private:
  std::optional<PicturePoint> locate_direction(const Vec3& up) const override {
    const std::optional<Vec2> pixel = camera_.place_of(up * planet_->sphere().radius(up));
    if (!pixel) return std::nullopt;
    return PicturePoint{*pixel, camera_.ray(*pixel).direction.dot(up) > 0};
  }

  std::optional<Vec3> direction_at(const Vec2& place) const override {
    const Ray sight = camera_.ray(place);
    const std::optional<Hit> hit = globe_->mesh().intersect(sight);
    return hit ? std::optional(unit(sight.at(hit->distance))) : std::nullopt;
  }

  Ray ray(const Vec2& place) const override { return camera_.ray(place); }
  RayCone cone() const override { return camera_.cone(); }
  bool is_clear(Pixel pixel) const override { return clip_to_ball(ray(pixel.centre()), reach_).empty(); }
  Sample backdrop(const Vec2& /*place*/, const Ray& /*ray*/) const override { return space_; }

  std::shared_ptr<const TracedPlanet> globe_;
  Camera camera_;
  PathSampling sampling_;
  float reach_;  ///< From the centre, to where there is surely nothing.
  Sample space_;
};

KeyUses globe_key_uses(const PictureSettings& settings, const SceneFacts& /*facts*/) {
  return {reads(tracing_keys()),
          reads({"clouds", "ice", "view.latitude", "view.longitude", "camera.fov", "camera.orthographic"}),
          reads_if(style_entry(settings.surface.style).has_shining_seas, "the sea here is matte",
                   {"water.waves"})};
}

void set_globe_defaults(PictureSettings& settings, const SceneFacts& facts) {
  const LonLat centre =
      facts.frame && facts.domain == Domain::plane ? centre_of(*facts.frame) : LonLat{0, 18};
  settings.view.longitude = centre.lon;
  settings.view.latitude = centre.lat;
  settings.camera.fov = 18;
  settings.sun.azimuth = 295;
  settings.sun.elevation = 36;
  settings.water.waves = 0.21;  // Cox and Munk's, in a moderate breeze.
}

}  // namespace

ViewEntry globe() {
  return {.name = "globe",
          .summary = "a planet from space",
          .enumerator = ViewKind::globe,
          .traits = {Viewing::from_space},
          .keys = {globe_key_uses},
          .set_defaults = set_globe_defaults,
          .make = [](const ViewPlan& plan, const World& world) -> std::unique_ptr<View> {
            return std::make_unique<GlobeView>(plan, world);
          }};
}

}  // namespace scarp::views
