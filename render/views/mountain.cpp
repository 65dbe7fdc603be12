#include "scarp/render/views/mountain.hpp"

#include <fmt/core.h>

#include <utility>

#include "scarp/render/render.hpp"
#include "scarp/render/views/sea.hpp"

namespace scarp {
namespace {

// How much air lies across a terrain that has no size of its own. A figure wants less than a view.
constexpr float landscape_metres_per_unit = 1700;
constexpr float block_metres_per_unit = 900;

constexpr double least_parallel_elevation = 5;

// On a figure, glint grows only as its logarithm past this radiance, or the sea would burn out to the page.
constexpr float figure_glint_knee = 0.08f;

Rgb softened(const Rgb& glint) {
  const float strength = brightest(glint) / figure_glint_knee;
  return strength > 1e-3f ? glint * (std::log1p(strength) / strength) : glint;
}

/// Bounce directions for a surface that the camera sees. Bright ground lights itself, and needs more. So
/// does shade, where no sunlight hides their noise.
float effort_for(const Rgb& weight, bool is_shaded) {
  return std::max(4.5f * brightest(weight), is_shaded ? 1 : 0.2f);
}

}  // namespace

/// What a ray sees under the sea's surface.
struct MountainView::Sight {
  SeaLook sea;
  Tally tally;
  float distance;  ///< From the camera.
};

Subject mountain_subject(const Scene& scene, const Box& bounds) {
  if (scene.view.base == Base::landscape) {
    return {.centre = {0, 0, 0.45f * bounds.max.z}, .distance = 1.55f + bounds.max.z};
  }
  // The box, not the heights in it, so that terrains side by side share one camera. A turntable frames
  // the box at every bearing.
  Subject subject{.centre = bounds.centre()};
  const int turns = scene.image.frames > 1 ? 180 : 1;
  for (int turn = 0; turn < turns; ++turn) {
    const Vec2 heading = on_circle(static_cast<float>(turn) / static_cast<float>(2 * turns));
    for (int index = 0; index < 8; ++index) {
      const Vec3 corner = bounds.corner(index);
      subject.outline.emplace_back(corner.x * heading.x - corner.y * heading.y,
                                   corner.x * heading.y + corner.y * heading.x, corner.z);
    }
  }
  return subject;
}

MountainView::MountainView(const Scene& scene, Terrain terrain)
    : scene_(scene),
      landform_(scene, std::move(terrain)),
      camera_(scene.camera, mountain_subject(scene, landform_.bounds()), picture_size(scene)),
      picture_(Imath::V2i(picture_size(scene).width, picture_size(scene).height)),
      metres_per_unit_(block_metres_per_unit) {
  if (scene.view.base == Base::block && scene.surface.style != Style::mask) {
    shadow_.emplace(landform_.mesh(), landform_.bounds(), landform_.sun().centre());
  }
  if (scene.view.base != Base::landscape) return;
  const auto true_scale =
      static_cast<float>(landform_.land().relief().placement().metres_per_unit.value_or(0));
  metres_per_unit_ = std::clamp(true_scale, landscape_metres_per_unit, 3 * landscape_metres_per_unit);
  if (scene.camera.orthographic) {
    if (camera_.ray(Vec2(0)).direction.z > -std::sin(radians(least_parallel_elevation - 0.01))) {
      refuse(
          fmt::format("an orthographic camera must look down on a landscape by at least {} degrees, since it "
                      "has no horizon; raise it, or set view.base to block",
                      least_parallel_elevation));
    }
    camera_.keep_above(landform_.bounds().max.z);
  }
  if (scene.camera.position || scene.camera.orthographic) return;
  // Nearby ground must not fill the view.
  const Vec3 eye = camera_.eye();
  for (const float along : {0.f, 0.05f, 0.1f, 0.15f, 0.2f, 0.25f, 0.3f}) {
    const float ground = landform_.ground_height(eye.x * (1 - along), eye.y * (1 - along));
    camera_.keep_above(std::max(landform_.land().sea().value_or(0), ground) + 0.1f);
  }
}

bool MountainView::is_empty(Pixel pixel) const {
  constexpr float margin = 1.5f;  // Pixels.
  if (scene_.view.base == Base::landscape) {
    const auto is_clear = [&](float aside) {
      return landform_.extent().clip(camera_.ray(pixel.centre() + Vec2(aside, margin))).empty();
    };
    return is_clear(-margin) && is_clear(margin);
  }
  const Box& bounds = landform_.bounds();
  const float farthest = (camera_.eye() - bounds.centre()).length() + (bounds.max - bounds.centre()).length();
  return bounds.grown(margin * camera_.footprint(farthest)).clip(camera_.ray(pixel.centre())).empty();
}

Grid<Sample> MountainView::measure(const Tile& tile, SampleRun run) const {
  const auto plain = [&](Pixel pixel) {
    return is_empty(pixel) ? std::optional(backdrop(pixel.centre(), camera_.ray(pixel.centre())))
                           : std::nullopt;
  };
  return path_traced(landform_, scene_.image, tile, run, plain,
                     [&](SamplePacket& packet, Sums<Landform>& sums) { trace(packet, sums); });
}

void MountainView::trace(SamplePacket& packet, Sums<Landform>& sums) const {
  const Packet<Ray> rays = camera_.rays(packet);
  const Packet<Hit> hits = landform_.mesh().intersect(rays);
  Packet<Span> wet;
  Packet<Patch> patches;
  for (int lane = 0; lane < packet.count; ++lane) {
    const Ray& ray = *rays[lane];
    const std::optional<Hit>& hit = hits[lane];
    const std::optional<Span>& span = wet[lane] = landform_.enters_water(ray, hit ? hit->distance : infinity);
    Sample& sum = sums.pixels[packet.lanes[lane].pixel];
    if (!hit && !span) {
      sum.add(backdrop(packet.lanes[lane].place, ray), 1);
    } else if (scene_.surface.style == Style::mask) {
      const Rgb shade(!span && hit->part != Part::wall ? 1.f : 0.f);
      sum.add(
          Sample::of_surface(shade, span ? zenith : hit->normal, shade, span ? span->enter : hit->distance),
          1);
    } else if (span) {
      patches[lane] = landform_.water_patch(ray, span->enter);
    } else {
      patches[lane] = landform_.patch_at(ray, *hit, camera_.footprint(hit->distance));
    }
  }

  const Packet<Rgb> sunlight = sunlit(landform_, patches, packet);
  Packet<Sight> sights;
  Rgb airlight(0);
  for (int lane = 0, last_pixel = -1; lane < packet.count; ++lane) {
    if (!patches[lane]) continue;
    const Patch& patch = *patches[lane];
    const Ray& ray = *rays[lane];
    const int pixel = packet.lanes[lane].pixel;
    if (std::exchange(last_pixel, pixel) != pixel) airlight = landform_.daylight().airlight(ray.direction);
    const float distance = wet[lane] ? wet[lane]->enter : hits[lane]->distance;
    const Veil air = air_before(ray, distance, airlight);
    const Tally tally{pixel, air.transmittance};
    const Sampler& sampler = packet.in_lane(lane);
    if (!wet[lane]) {
      sums.pixels[pixel].add(
          Sample::of_surface(air.over(patch.albedo * *sunlight[lane]), patch.normal, patch.albedo, distance),
          1);
      const bool is_shaded = *sunlight[lane] == Rgb(0);
      // Haze hides the noise of distant ground.
      const float clearness = saturated(2 * air.transmittance.y - 0.6f);
      sums.paths.gather(patch, tally * patch.albedo,
                        effort_for(patch.albedo, is_shaded) * std::max(clearness, 0.2f), sampler);
      continue;
    }
    const SeaLook sea =
        look_at_sea(landform_, ray, *wet[lane], *sunlight[lane], camera_.footprint(distance), sampler);
    const Rgb glint = scene_.view.base == Base::landscape ? sea.glint : softened(sea.glint);
    sums.pixels[pixel].add(Sample::of_surface(air.over(glint + sea.glow * (1 - sea.reflectance)), sea.normal,
                                              landform_.water().colour(), distance),
                           1);
    sums.paths.reflect(patch, sea.mirrored, landform_.daylight().sky(sea.mirrored), tally * sea.reflectance);
    sights[lane] = Sight{sea, tally * (1 - sea.reflectance), distance};
  }
  if (std::ranges::any_of(sights, [](const auto& sight) { return sight.has_value(); }))
    add_beds(sights, packet, sums);
}

void MountainView::add_beds(const Packet<Sight>& sights, SamplePacket& packet, Sums<Landform>& sums) const {
  Packet<Ray> rays;
  float reach = 0;
  for (int lane = 0; lane < packet.count; ++lane) {
    if (!sights[lane]) continue;
    rays[lane] = sights[lane]->sea.below;
    reach = std::max(reach, sights[lane]->sea.reach);
  }
  const Packet<Hit> hits = landform_.mesh().intersect(rays, reach);
  Packet<Patch> beds;
  for (int lane = 0; lane < packet.count; ++lane) {
    if (!hits[lane] || hits[lane]->distance > sights[lane]->sea.reach) continue;
    beds[lane] = landform_.patch_at(*rays[lane], *hits[lane], camera_.footprint(sights[lane]->distance));
  }
  const Packet<Rgb> sunlight = sunlit(landform_, beds, packet);
  for (int lane = 0; lane < packet.count; ++lane) {
    if (!beds[lane]) continue;
    const Patch& bed = *beds[lane];
    const Tally tally = sights[lane]->tally * bed_visibility(landform_, bed, hits[lane]->distance);
    sums.pixels[tally.pixel].radiance +=
        tally.weight * (bed.albedo * *sunlight[lane] - sights[lane]->sea.glow);
    sums.paths.gather(bed, tally * bed.albedo, std::min(effort_for(tally.weight * bed.albedo, false), 1.f),
                      packet.in_lane(lane));
  }
}

Veil MountainView::air_before(const Ray& ray, float distance, const Rgb& airlight) const {
  // A figure's air begins at its near side, so that the camera's distance does not fog it.
  const bool is_inside = scene_.view.base == Base::landscape && !scene_.camera.orthographic;
  const float clear = is_inside ? 0 : ray.direction.dot(-ray.origin) - 1;
  return landform_.daylight().haze(airlight,
                                   std::max(distance - std::max(clear, 0.f), 0.f) * metres_per_unit_);
}

Sample MountainView::backdrop(const Vec2& place, const Ray& ray) const {
  float darkness = 0;
  if (shadow_) {
    // It fades toward the picture's edge, so that no box shows when the picture lies on a page.
    const float to_edge = std::min({place.x, place.y, picture_.x - place.x, picture_.y - place.y});
    darkness = shadow_->darkness(ray) * smoothstep(1, 1 + 0.04f * picture_.y, to_edge);
  }
  if (scene_.image.background.kind != Background::Kind::sky) return {.alpha = darkness};

  const Daylight& daylight = landform_.daylight();
  Rgb radiance = daylight.sky(ray.direction);
  const SunDisc& sun = daylight.sun();
  if (scene_.sky.model == SkyModel::physical && sun.radius() > 0) {
    const float outside = std::sqrt((ray.direction - sun.centre()).length2()) - sun.radius();
    // The disc is so bright that only a steep fall over a pixel or two shows as a smooth edge.
    const float inside = squared(squared(saturated(0.8f - outside / (3 * camera_.footprint(1)))));
    radiance += daylight.sun_irradiance() * (inside / (pi * squared(sun.radius())));
  }
  return {radiance * (1 - darkness), 1};
}

std::unique_ptr<View> mountain_view(const Scene& scene, Terrain terrain) {
  return std::make_unique<MountainView>(scene, std::move(terrain));
}

}  // namespace scarp
