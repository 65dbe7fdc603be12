#include "scarp/render/views/oblique.hpp"

#include <fmt/core.h>

#include "scarp/core/error.hpp"

namespace scarp {
namespace {

constexpr double least_parallel_elevation = 5;  // Degrees.
constexpr float eye_clearance = 0.1f;           // Of a landscape's camera, over the ground before it.
constexpr float landscape_aim = 0.45f;          // As a share of the relief.
constexpr float landscape_distance = 1.55f;
constexpr float shadow_margin = 0.04f;  // Of the picture's height.
constexpr float grazing_pixels = 3;     // Ground this close in front of a point does not hide it.

/// With `view.range`, frames share one camera wherever their ground and their sea reach.
Box framed_bounds(const ViewPlan& plan, const TracedPlane& plane) {
  Box bounds = plan.frames_range ? framed_box(plane.land().field().transform(), plan.base) : plane.bounds();
  if (const Volume* cloud = plane.air().cloud(); cloud && plan.base != Base::landscape)
    bounds.max.z = std::max(bounds.max.z, cloud->bounds().centre().z);
  if (plan.reach && plan.base != Base::landscape) {
    bounds.min.z = std::min(bounds.min.z, static_cast<float>(plan.reach->min));
    bounds.max.z = std::max(bounds.max.z, static_cast<float>(plan.reach->max));
  }
  return bounds;
}

void keep_clear_of_landscape(Camera& camera, const CameraSettings& settings, const TracedPlane& plane) {
  if (settings.orthographic) {
    if (camera.ray(Vec2(0)).direction.z > -std::sin(radians(least_parallel_elevation - 0.01))) {
      refuse(
          fmt::format("an orthographic camera must look down on a landscape by at least {} degrees, since it "
                      "has no horizon; raise it, or set view.base to block",
                      least_parallel_elevation));
    }
    return camera.keep_above(plane.bounds().max.z);
  }
  raise_over_foreground(camera, settings, [&](const Vec2& place) {
    return std::max(plane.land().sea().value_or(0), plane.solid().ground_height(place.x, place.y));
  });
}

void refuse_underground(const Vec3& eye, const TracedPlane& plane) {
  const HeightField& field = plane.land().field();
  const bool is_beside = !field.spans(eye) || eye.z < plane.bounds().min.z;
  const float ground = plane.solid().ground_height(eye.x, eye.y);
  if ((is_beside && !plane.solid().surround()) || !(eye.z < ground)) return;
  const std::string& unit = plane.material().unit;
  refuse(
      fmt::format("the camera is underground: it is at z = {:.4g}, and the ground there is at z = {:.4g}, a "
                  "height of {:.6g}{}. Raise camera.position, or stand on the ground with camera.from and "
                  "camera.height",
                  eye.z, ground, field.transform().height_at(ground), unit.empty() ? "" : " " + unit));
}

/// A block that is shown whole has the same trees and crags in every frame of its turntable.
DetailCamera detail_camera_of(const ViewPlan& plan, const TracedPlane& plane, const Camera& camera) {
  constexpr double closest_zoom = 1.5;
  CameraSettings settings = plan.camera;
  if (!plan.is_turntable || plan.base == Base::landscape || settings.position || settings.look_at ||
      settings.zoom > closest_zoom)
    return {camera};
  settings.azimuth = 0;
  return {Camera(settings, oblique_framing(plan, framed_bounds(plan, plane)), plan.picture), true};
}

}  // namespace

void raise_over_foreground(Camera& camera, const CameraSettings& settings,
                           const std::function<float(const Vec2&)>& surface) {
  if (settings.position) return;
  const Vec2 eye(camera.eye().x, camera.eye().y);
  for (const float along : {0.f, 0.05f, 0.1f, 0.15f, 0.2f, 0.25f, 0.3f})
    camera.keep_above(surface(eye * (1 - along)) + eye_clearance);
  // Raised, it would look over what it was aimed at.
  if (settings.aim) camera.turn_to(to_vec3(*settings.look_at));
}

FramingTarget oblique_framing(const ViewPlan& plan, const Box& bounds) {
  if (plan.base == Base::landscape) {
    return {.centre = {0, 0, landscape_aim * bounds.max.z}, .distance = landscape_distance + bounds.max.z};
  }
  // The box, not the heights in it, so that terrains side by side share one camera. A turntable frames
  // the box at every bearing.
  FramingTarget framing{.centre = bounds.centre()};
  const int turns = plan.is_turntable ? 180 : 1;
  for (int turn = 0; turn < turns; ++turn) {
    const Vec2 heading = on_circle(static_cast<float>(turn) / static_cast<float>(2 * turns));
    for (int index = 0; index < 8; ++index) {
      const Vec3 corner = bounds.corner(index);
      framing.outline.emplace_back(corner.x * heading.x - corner.y * heading.y,
                                   corner.x * heading.y + corner.y * heading.x, corner.z);
    }
  }
  return framing;
}

ObliqueView::ObliqueView(const ViewPlan& plan, const World& world)
    : plane_(world.planar().traced.get()),
      camera_(plan.camera, oblique_framing(plan, framed_bounds(plan, *plane_)), plan.picture),
      sampling_(plan.sampling),
      picture_(to_vec2(plan.picture)),
      stands_in_air_(plan.base == Base::landscape && !plan.camera.orthographic),
      shows_sky_(plan.shows_sky),
      shows_sun_(plan.shows_sky && plan.sky.model == SkyModel::physical && plan.sun.angle > 0) {
  if (plan.base == Base::landscape) keep_clear_of_landscape(camera_, plan.camera, *plane_);
  if (!plan.camera.orthographic) refuse_underground(camera_.eye(), *plane_);
  if (const std::optional<float> metres = plane_->true_scale(); metres && stands_in_air_)
    camera_.curve_over(Atmosphere::earth_radius / *metres, plane_->land().sea().value_or(0));
  // A block with marks below it stands on no floor.
  const bool has_floor = !plan.reach || plan.reach->min >= plane_->bounds().min.z;
  if (plan.base == Base::block && plane_->material().style->is_lit && has_floor) {
    shadow_.emplace(plane_->solid(), plane_->sun().centre());
  }
  plane_ = std::make_shared<TracedPlane>(
      plane_->seen_by(camera_, detail_camera_of(plan, *plane_, camera_),
                      plan.shows_scenery ? world.planar().scenery.get() : nullptr, world.progress));
}

TileSampler ObliqueView::tile_sampler(const Tile& tile) const {
  return path_traced(*plane_, *this, sampling_, tile);
}

std::optional<PicturePoint> ObliqueView::locate(Point sample) const {
  return locate_point(plane_->land().surface_at(sample));
}

/// Only in a landscape: a block is a figure, whose marks are drawn over its weather.
bool ObliqueView::is_behind_cloud(const Ray& sight, float distance) const {
  constexpr float hiding_depth = 1;  // Optical.
  const Volume* cloud = plane_->air().cloud();
  if (!cloud || !plane_->solid().surround()) return false;
  const Span inside = cloud->bounds().clip(sight);
  const float end = std::min(inside.leave, distance);
  float depth = 0;
  for (float along = std::max(inside.enter, 0.f); along < end && depth < hiding_depth;) {
    const float footprint = camera_.footprint(along);
    const Volume::MediumSample sample = cloud->medium_sample({sight.at(along), sight.direction}, footprint);
    const float step = std::max({sample.length, footprint, 1e-5f * end});
    depth += sample.extinction * std::min(step, end - along);
    along += step;
  }
  return depth >= hiding_depth;
}

std::optional<PicturePoint> ObliqueView::locate_point(const Vec3& point) const {
  const std::optional<Vec2> pixel = std::isnan(point.z) ? std::nullopt : camera_.place_of(point);
  if (!pixel) return std::nullopt;
  const Ray sight = camera_.ray_to(point);
  const float distance = (point - sight.origin).length();
  const float short_of = distance - grazing_pixels * camera_.footprint(distance);
  return PicturePoint{*pixel,
                      plane_->hides(camera_.ray(*pixel), short_of) || is_behind_cloud(sight, distance)};
}

std::optional<Point> ObliqueView::sample_at(const Vec2& place) const {
  Ray sight = camera_.ray(place);
  const std::optional<Hit> hit = plane_->sight().follow(plane_->solid().mesh(), sight);
  const Land& land = plane_->land();
  // Marks float on the sea.
  if (land.sea() && sight.direction.z < 0) {
    const float distance = (*land.sea() - sight.origin.z) / sight.direction.z;
    const Vec3 afloat = sight.at(distance);
    if (distance > 0 && (!hit || distance < hit->distance) && land.field().spans(afloat))
      return is_behind_cloud(sight, distance) ? std::nullopt
                                              : std::optional(land.sample_at({afloat.x, afloat.y}));
  }
  if (!hit || hit->part != Part::terrain || is_behind_cloud(sight, hit->distance)) return std::nullopt;
  const Vec3 point = sight.at(hit->distance);
  return point.z < land.sea() ? std::nullopt : std::optional(land.sample_at({point.x, point.y}));
}

bool ObliqueView::is_clear(Pixel pixel) const {
  constexpr float margin = 1.5f;  // Pixels.
  if (plane_->solid().surround()) {
    const auto misses = [&](float aside) {
      return plane_->extent().clip(camera_.ray(pixel.centre() + Vec2(aside, margin))).empty();
    };
    return misses(-margin) && misses(margin);
  }
  const Box& bounds = plane_->bounds();
  const float farthest = (camera_.eye() - bounds.centre()).length() + (bounds.max - bounds.centre()).length();
  return bounds.grown(margin * camera_.footprint(farthest)).clip(camera_.ray(pixel.centre())).empty();
}

PrimaryRay ObliqueView::primary_ray(const Vec2& place) const {
  const Ray ray = camera_.ray(place);
  // A figure's air begins at its near side, so that the camera's distance does not fog it.
  return {.ray = ray,
          .cone = camera_.cone(),
          .begins = stands_in_air_ ? 0 : std::max(ray.direction.dot(-ray.origin) - 1, 0.f),
          .has_sky = shows_sky_,
          .bend = camera_.curvature().bend_of(ray.direction)};
}

Sample ObliqueView::backdrop(const Vec2& place, const Ray& ray) const {
  float darkness = 0;
  if (shadow_) {
    // It fades toward the picture's edge, so that no box shows when the picture lies on a page.
    const float to_edge = std::min({place.x, place.y, picture_.x - place.x, picture_.y - place.y});
    darkness = shadow_->darkness(ray) * smoothstep(1, 1 + shadow_margin * picture_.y, to_edge);
  }
  if (!shows_sky_) return {.alpha = darkness};
  const Daylight& light = plane_->daylight();
  Rgb radiance = plane_->air().backdrop(ray.direction);
  if (shows_sun_ && ray.direction.z > -camera_.curvature().dip()) {
    const SunDisc& sun = light.sun();
    const float outside = std::sqrt((ray.direction - sun.centre()).length2()) - sun.radius();
    // The disc is so bright that only a steep fall over a pixel or two shows as a smooth edge.
    const float inside = squared(squared(saturated(0.8f - outside / (3 * camera_.footprint(1)))));
    radiance += light.sun_irradiance() * (inside / (pi * squared(sun.radius())));
  }
  return {radiance * (1 - darkness), 1};
}

}  // namespace scarp
