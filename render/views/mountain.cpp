#include "scarp/render/views/mountain.hpp"

#include "scarp/render/render.hpp"

namespace scarp {
namespace {

// How much air lies across a terrain that has no size of its own. A figure wants less than a view.
constexpr float landscape_metres_per_unit = 3600;
constexpr float block_metres_per_unit = 900;

}  // namespace

Subject mountain_subject(const Scene& scene, const Box& bounds) {
  if (scene.view.base == Base::landscape) {
    return {.centre = {0, 0, 0.62f * bounds.max.z}, .distance = 1.55f + bounds.max.z};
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
  if (scene.camera.position) return;
  // Nearby ground must not fill the view.
  const Vec3 eye = camera_.eye();
  for (const float along : {0.f, 0.05f, 0.1f, 0.15f, 0.2f, 0.25f, 0.3f}) {
    const float ground = landform_.ground_height(eye.x * (1 - along), eye.y * (1 - along));
    camera_.keep_above(std::max(landform_.land().sea().value_or(0), ground) + 0.1f);
  }
}

bool MountainView::is_empty(Pixel pixel, float margin) const {
  if (scene_.view.base == Base::landscape) return false;
  const Box& bounds = landform_.bounds();
  const float farthest = (camera_.eye() - bounds.centre()).length() + (bounds.max - bounds.centre()).length();
  return bounds.grown(margin * camera_.footprint(farthest)).clip(camera_.ray(pixel.centre())).empty();
}

Sample MountainView::measure(Pixel pixel, SampleRun run) const {
  if (is_empty(pixel, 1.5f)) return backdrop(pixel.centre(), camera_.ray(pixel.centre()));
  return mean_of_samples(scene_.image, pixel, run,
                         [&](const Vec2& place, Sampler& sampler) { return trace(place, sampler); });
}

Sample MountainView::trace(const Vec2& place, Sampler& sampler) const {
  const Ray ray = camera_.ray(place);
  const std::optional<Hit> hit = landform_.mesh().intersect(ray);
  const std::optional<Span> wet = landform_.enters_water(ray, hit ? hit->distance : infinity);
  if (!hit && !wet) return backdrop(place, ray);
  if (scene_.surface.style == Style::mask) {
    const Rgb shade(!wet && hit->part != Part::wall ? 1.f : 0.f);
    return Sample::of_surface(shade, wet ? zenith : hit->normal, shade, wet ? wet->enter : hit->distance);
  }

  Sample sample;
  if (wet) {
    sample = water(ray, *wet, sampler);
  } else {
    const Patch patch = landform_.patch_at(ray, *hit, camera_.footprint(hit->distance));
    sample = Sample::of_surface(diffuse_radiance(landform_, patch, scene_.image.bounces, sampler),
                                patch.normal, patch.albedo, hit->distance);
  }
  if (scene_.sky.model == SkyModel::physical) {
    // A block's air begins at its near side, so that the camera's distance does not fog it.
    const float clear = scene_.view.base == Base::landscape ? 0 : ray.direction.dot(-ray.origin) - 1;
    const float path = std::max(sample.depth - std::max(clear, 0.f), 0.f) * metres_per_unit_;
    sample.radiance = landform_.daylight().haze(ray.direction, path).over(sample.radiance);
  }
  return sample;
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
  if (scene_.sky.model == SkyModel::physical &&
      (ray.direction - sun.centre()).length2() < squared(sun.radius())) {
    radiance += daylight.sun_irradiance() / (pi * squared(sun.radius()));
  }
  return {radiance * (1 - darkness), 1};
}

Sample MountainView::water(const Ray& ray, Span span, Sampler& sampler) const {
  const Daylight& daylight = landform_.daylight();
  const Water& optics = landform_.water();
  const Vec3 point = ray.at(span.enter);
  const float depth = *landform_.land().sea() - point.z;
  const Patch surface{point + zenith * (depth + ray_offset(span.enter)), zenith, optics.colour()};
  const Rgb sunlight = diffuse::from_sun(landform_, surface, sampler.stratified(Choice::sun));
  const Rgb glow = optics.colour() * (sunlight + daylight.sky_irradiance() / pi);

  // A block's side is a section through the water, with no surface to reflect or bend the ray.
  if (depth > ray_offset(span.enter)) {
    const Rgb dimmed = glow * (0.35f + 0.65f * optics.transmittance(depth).z);
    const Rgb radiance =
        under_water({point, ray.direction}, span.leave - span.enter, span.enter, dimmed, sampler);
    return Sample::of_surface(radiance, -ray.direction, optics.colour(), span.enter);
  }

  // Waves that a pixel can resolve tilt the surface; the rest roughen it.
  const auto waves = static_cast<float>(scene_.water.waves);
  const float resolved = smoothstep(0.005f, 0.0005f, camera_.footprint(span.enter));
  const Vec2 ripple = Grain::shared().at({point.x * 0.6f, point.y}, 5).slope * (0.4f * waves * resolved);
  const float gusts = 1 + 0.16f * Grain::shared().at({point.x, point.y}, 0.23f).height;
  const Vec2 pick = sampler.stratified(Choice::ripple);
  const Vec2 slope = ripple + on_circle(pick.x) * (waves * gusts * std::sqrt(-std::log(1 - pick.y)));
  Vec3 normal = unit({slope.x, slope.y, 1});
  Vec3 mirrored = reflected(ray.direction, normal);
  if (mirrored.z < 0) {
    // A facet that would send the ray into the next wave is mostly hidden by it; take its opposite.
    normal = {-normal.x, -normal.y, normal.z};
    mirrored = reflected(ray.direction, normal);
  }
  const float reflectance = fresnel_reflectance(-ray.direction.dot(normal));

  const std::optional<Patch> shore = landform_.bounce({surface.origin, mirrored});
  const Rgb reflection =
      shore ? diffuse::leaving(landform_, *shore, scene_.image.bounces, sampler) : daylight.sky(mirrored);
  const Vec3 swell = unit({ripple.x, ripple.y, 1});
  const Rgb below = under_water({point + zenith * ray_offset(span.enter), refracted(ray.direction, swell)},
                                infinity, span.enter, glow, sampler);
  Rgb radiance = blend(below, reflection, reflectance);
  if (const Vec3& sun = daylight.sun().centre(); sunlight != Rgb(0)) {
    const float roughness = std::hypot(waves * gusts, daylight.sun().radius() / 2 + 0.002f);
    radiance += daylight.sun_irradiance() * glint(-ray.direction, sun, swell, roughness);
  }
  return Sample::of_surface(radiance, swell, optics.colour(), span.enter);
}

Rgb MountainView::under_water(const Ray& ray, float length, float distance, const Rgb& glow,
                              Sampler& sampler) const {
  const Water& optics = landform_.water();
  const std::optional<Hit> hit =
      landform_.mesh().intersect(ray, std::min(length, optics.opaque_length() / 2));
  if (!hit) return glow;
  const Patch bed = landform_.patch_at(ray, *hit, camera_.footprint(distance));
  // The light comes down to the bed as well as up from it.
  const float depth = std::max(*landform_.land().sea() - bed.origin.z, 0.f);
  const float visible = smoothstep(optics.opaque_length() / 2, optics.opaque_length() / 4, hit->distance);
  const Rgb through = optics.transmittance(hit->distance + depth) * visible;
  return glow + (diffuse_radiance(landform_, bed, scene_.image.bounces, sampler) - glow) * through;
}

std::unique_ptr<View> mountain_view(const Scene& scene, Terrain terrain) {
  return std::make_unique<MountainView>(scene, std::move(terrain));
}

}  // namespace scarp
