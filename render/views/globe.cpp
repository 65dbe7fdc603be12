// A sphere as displaced geometry. The mesh is a cube's six faces blown out to a ball, so it has no pole
// to pinch; neighbouring faces compute their shared edge from the same numbers, so it has no seam.
#include "scarp/core/parallel.hpp"
#include "scarp/render/camera.hpp"
#include "scarp/render/geometry/mesh.hpp"
#include "scarp/render/render.hpp"
#include "scarp/render/surface/clouds.hpp"
#include "scarp/render/views/traced.hpp"

namespace scarp {
namespace {

// The Earth's air is too thin to see at this size, and its relief would stand out of it.
constexpr Atmosphere::Recipe visible_air{.haze = 0.5f, .stretch = 9, .mass = 0.42f};
constexpr float cloud_height = 0.012f;
constexpr Rgb cloud_albedo(0.9f);

std::vector<Sheet> cube_faces(const Planet& planet, int cells) {
  std::vector<float> marks(cells + 1);
  for (int i = 0; i <= cells; ++i)
    marks[i] = std::tan(pi / 4 * static_cast<float>(2 * i - cells) / static_cast<float>(cells));
  marks.front() = -1;
  marks.back() = 1;
  std::vector<Sheet> faces;
  for (int face = 0; face < 6; ++face) {
    Sheet& sheet = faces.emplace_back(Size{cells + 1, cells + 1});
    parallel_for(cells + 1, [&](int row) {
      for (int column = 0; column <= cells; ++column) {
        Vec3 on_cube(face < 3 ? 1.f : -1.f);
        on_cube[(face + 1) % 3] = marks[column];
        on_cube[(face + 2) % 3] = marks[row];
        sheet(column, row) = unit(on_cube) * planet.radius(unit(on_cube));
      }
    });
  }
  return faces;
}

/// Also the `DiffuseWorld` that it draws.
class GlobeView : public View {
 public:
  GlobeView(const Scene& scene, Terrain terrain)
      : scene_(scene),
        planet_(scene, std::move(terrain)),
        frame_(globe_frame(scene.view.latitude, scene.view.longitude)),
        sun_(frame_.to_world(direction_at(scene.sun.azimuth, scene.sun.elevation)), scene.sun.angle),
        sunlight_(static_cast<float>(scene.sun.irradiance)),
        outer_radius_(planet_.highest_radius()),
        camera_(scene.camera, frame_, std::max(outer_radius_, 1.04f), picture_size(scene)) {
    const Size picture = picture_size(scene);
    const bool is_mask = scene.surface.style == Style::mask;
    if (scene.sky.model == SkyModel::physical && !is_mask) {
      Atmosphere::Recipe recipe = visible_air;
      recipe.haze *= static_cast<float>(scene.sky.haze);
      sunlight_ *= white_balance(air_.emplace(recipe));
      outer_radius_ = std::max(outer_radius_, air_->top());
    }
    if (scene.clouds.coverage > 0 && !is_mask) {
      clouds_.emplace(scene.clouds, picture);
      outer_radius_ = std::max(outer_radius_, 1 + cloud_height);
    }
    // As fine as the raster or the picture, whichever is coarser.
    const double finest =
        std::min<double>(pi / 2 / planet_.spacing(), picture.height * scene.camera.zoom / 2);
    const int cells = std::clamp(static_cast<int>(finest), 128, 2048);
    facet_width_ = pi / 2 / static_cast<float>(cells);
    faces_ = cube_faces(planet_, cells);
    for (const Sheet& face : faces_) mesh_.add(face, Part::terrain);
    mesh_.build();
  }

  Grid<Sample> measure(const Tile& tile, SampleRun run) const override;

  struct Skyline {
    Vec3 up;
    float clearance(const Vec3& direction) const { return direction.dot(up); }
  };

  const SunDisc& sun() const { return sun_; }
  static Vec3 up(const Patch& patch) { return unit(patch.origin); }
  static Skyline skyline(const Patch& patch) { return {up(patch)}; }
  const Mesh& mesh() const { return mesh_; }

  Rgb sunlight(const Patch& patch) const {
    const Ray to_sun{patch.origin, sun_.centre()};
    const Span below_clouds = clip_to_ball(to_sun, 1 + cloud_height);
    const float shade =
        clouds_ && !below_clouds.empty() ? clouds_->opacity(unit(to_sun.at(below_clouds.leave))) : 0;
    return sunlight_through_air(patch.origin) * (1 - 0.7f * shade);
  }

  Rgb ambient(const Patch& patch, const Vec3& /*direction*/) const {
    if (!air_) return Rgb(static_cast<float>(scene_.sky.radiance));
    return sunlight_ * air_->sunlight((air_->top() - 1) / 2, unit(patch.origin).dot(sun_.centre())) *
           (Rgb(0.5f, 0.75f, 1.3f) * (0.008f + 0.016f * saturated(patch.origin.dot(sun_.centre()) * 2)));
  }

  void trace(std::span<Probe> probes) const {
    for (Probe& probe : probes) probe.hit = mesh_.intersect(probe.ray).value_or(probe.hit);
  }

  Patch bounce(const Ray& ray, const Hit& hit) const {
    const Vec3 position = ray.at(hit.distance);
    const auto ground = planet_.ground(unit(position), {Vec3(0), Vec3(0)});
    return {position + hit.normal * 1e-5f, hit.normal, ground ? ground->albedo : Rgb(0)};
  }

 private:
  Rgb sunlight_through_air(const Vec3& point) const {
    const float radius = std::sqrt(point.length2());
    return air_ ? sunlight_ * air_->sunlight(radius - 1, point.dot(sun_.centre()) / radius) : sunlight_;
  }

  Sample over_space(Sample sample) const {
    if (scene_.image.background.kind != Background::Kind::sky) return sample;
    if (scene_.sky.model == SkyModel::uniform)
      sample.radiance += Rgb(static_cast<float>(scene_.sky.radiance)) * (1 - sample.alpha);
    sample.alpha = 1;
    return sample;
  }

  PixelSteps steps_at(const Ray& ray, float distance) const {
    const Vec3 up = unit(ray.at(distance));
    const auto on_ground = [&](const Vec3& aside) {
      return (aside - ray.direction * (aside.dot(up) / std::min(ray.direction.dot(up), -0.05f))) *
             camera_.footprint(distance);
    };
    return {on_ground(frame_.x), on_ground(-frame_.y)};
  }

  /// What lies between the camera and the ground. It changes too slowly to need finding for every sample.
  struct Overlay {
    Veil veil;
    float cover = 0;  ///< Its own alpha.
  };

  Overlay overlay(const Ray& ray, float distance) const {
    Overlay all;
    if (const Span layer = clip_to_ball(ray, 1 + cloud_height); clouds_ && !layer.empty()) {
      // Drawn over the peaks too: relief is exaggerated, and cloud should not stop at its foothills.
      const Vec3 point = ray.at(layer.enter);
      const float opacity = clouds_->opacity(unit(point)) * smoothstep(0, 0.3f, layer.leave - layer.enter);
      const float lit = saturated(0.88f * point.dot(sun_.centre()) + 0.1f);
      const Rgb radiance =
          cloud_albedo * (sunlight_through_air(point) * (lit / pi) + ambient({point}, point));
      all = {{Rgb(1 - opacity), radiance * opacity}, opacity};
    }
    if (!air_) return all;
    Span span = clip_to_ball(ray, air_->top());
    span.leave = std::min(span.leave, distance);
    Veil air = air_->along(ray, span, sun_.centre(), distance < infinity ? 5 : 10);
    air.glow *= sunlight_;
    // The limb must be opaque enough to carry its own light onto any background.
    const float cover = std::max(1 - luminance(air.transmittance), std::min(brightest(air.glow), 1.f));
    return {{air.transmittance * all.veil.transmittance, air.over(all.veil.glow)},
            blend(all.cover, 1.f, cover)};
  }

  /// What is added to a matte surface, and the share of that surface's light that is left.
  Veil finish(const Ray& ray, float distance, bool is_water, const Rgb& sunlight) const {
    const bool is_natural = scene_.surface.style == Style::natural;
    const Vec3 up = unit(ray.at(distance));
    Veil shine;
    if (is_water && is_natural) {
      const float reflectance = fresnel_reflectance(-ray.direction.dot(up));
      const float waves = std::max(static_cast<float>(scene_.water.waves), 0.01f);
      shine = {Rgb(1 - reflectance), ambient({up}, up) * reflectance +
                                         sunlight * (pi / std::max(up.dot(sun_.centre()), 0.02f) *
                                                     glint(-ray.direction, sun_.centre(), up, waves))};
    }
    const float ink = scene_.view.graticule > 0 ? 0.55f * planet_.graticule(up, steps_at(ray, distance)) : 0;
    return {shine.transmittance * (1 - ink), blend(shine.glow, Rgb(is_natural ? 0.5f : 0.02f), ink)};
  }

  template <class Sums>
  void trace(const Tile& tile, SamplePacket& packet, Sums& sums) const;

  Scene scene_;
  Planet planet_;
  Frame frame_;
  SunDisc sun_;
  Rgb sunlight_;  ///< Above the air.
  float outer_radius_;
  Camera camera_;
  std::optional<Atmosphere> air_;
  std::optional<Clouds> clouds_;
  std::vector<Sheet> faces_;
  Mesh mesh_;
  float facet_width_ = 0;
};

template <class Sums>
void GlobeView::trace(const Tile& tile, SamplePacket& packet, Sums& sums) const {
  const Packet<Ray> rays = camera_.rays(packet);
  const Packet<Hit> hits = mesh_.intersect(rays);
  Packet<Planet::Ground> grounds;
  Packet<Patch> patches;
  for (int lane = 0; lane < packet.count; ++lane) {
    if (!hits[lane]) continue;
    const Vec3 position = rays[lane]->at(hits[lane]->distance);
    const auto& ground = grounds[lane] =
        planet_.ground(unit(position), steps_at(*rays[lane], hits[lane]->distance));
    // The shading is finer than the mesh, so rays start above the facets that it does not follow.
    if (ground)
      patches[lane] =
          Patch{position + unit(position) * (0.2f * facet_width_), ground->normal, ground->albedo};
  }
  const Packet<Rgb> sunlight = sunlit(*this, patches, packet);
  std::array<std::optional<Overlay>, 2> overlays;  // Over space, and over the ground.
  for (int lane = 0; lane < packet.count; ++lane) {
    const int pixel = packet.lanes[lane].pixel;
    if (lane > 0 && pixel != packet.lanes[lane - 1].pixel) overlays = {};
    const float distance = hits[lane] ? hits[lane]->distance : infinity;
    std::optional<Overlay>& over = overlays[hits[lane] ? 1 : 0];
    if (!over) over = overlay(camera_.ray(tile.pixel(pixel).centre()), distance);
    Sample sample{over->veil.glow, over->cover};
    if (const auto& patch = patches[lane]; patch && scene_.surface.style == Style::mask) {
      sample = Sample::of_surface(patch->albedo, patch->normal, patch->albedo, distance);
    } else if (patch) {
      const Veil shine = finish(*rays[lane], distance, grounds[lane]->is_water, *sunlight[lane]);
      sample = Sample::of_surface(over->veil.over(shine.over(patch->albedo * *sunlight[lane])), patch->normal,
                                  patch->albedo, distance);
      sums.paths.gather(*patch, {pixel, over->veil.transmittance * shine.transmittance * patch->albedo}, 0.5f,
                        packet.in_lane(lane));
    }
    sums.pixels[pixel].add(sample, 1);
  }
}

Grid<Sample> GlobeView::measure(const Tile& tile, SampleRun run) const {
  const float reach = outer_radius_ + 2 * camera_.footprint(camera_.eye().length());
  const auto plain = [&](Pixel pixel) {
    return clip_to_ball(camera_.ray(pixel.centre()), reach).empty() ? std::optional(Sample{}) : std::nullopt;
  };
  Grid<Sample> means = path_traced(*this, scene_.image, tile, run, plain,
                                   [&](SamplePacket& packet, auto& sums) { trace(tile, packet, sums); });
  for (Sample& mean : means.values()) mean = over_space(mean);
  return means;
}

}  // namespace

std::unique_ptr<View> globe_view(const Scene& scene, Terrain terrain) {
  return std::make_unique<GlobeView>(scene, std::move(terrain));
}

}  // namespace scarp
