#include "scarp/render/views/landform.hpp"

#include "scarp/render/render.hpp"

namespace scarp {
namespace {

constexpr float plinth = 0.07f;  // A block's thickness under its lowest point.
constexpr float open_sea = 1e3f;
constexpr float mean_water_reflectance = 0.066f;  // Fresnel's, over a uniform sky.

/// A finer survey saves rays, but only a long render repays it.
int survey_side(const Scene& scene) {
  const double rays = static_cast<double>(picture_size(scene).area()) * scene.image.samples;
  return std::clamp(static_cast<int>(std::sqrt(rays / 48)), 65, 2049);
}

}  // namespace

Box landform_bounds(const Placement& placement, Base base) {
  const Vec2 half = placement.half_extent;
  const float floor = base == Base::block ? -plinth * std::clamp(3 * placement.top, 0.4f, 1.f) : 0;
  return {{-half.x, -half.y, floor}, {half.x, half.y, placement.top}};
}

Landform::Landform(const Scene& scene, Terrain terrain)
    : land_(scene, std::move(terrain)),
      daylight_(scene.sun, scene.sky),
      water_(scene.water),
      horizon_(land_.relief(), survey_side(scene)),
      bounds_(landform_bounds(land_.relief().placement(), scene.view.base)),
      normals_(scene.view.normals) {
  mesh_.add(land_.relief().sheet(), Part::terrain);
  if (scene.view.base == Base::block) mesh_.add(side_walls(land_.relief(), bounds_.min.z), Part::wall);
  if (const auto level = land_.sea()) {
    sea_ = Box{bounds_.min, {bounds_.max.x, bounds_.max.y, *level}};
    bounds_.max.z = std::max(bounds_.max.z, *level);
    lowest_skyline_ = 0;
  }
  extent_ = bounds_;
  if (scene.view.base == Base::landscape) {
    mesh_.add(surround_.emplace(land_.relief(), land_.sea()).sheet(), Part::surround);
    if (sea_) sea_ = Box{Vec3(-open_sea), {open_sea, open_sea, sea_->max.z}};
    lowest_skyline_ = 0.1f;
    extent_ = {Vec3(-open_sea), {open_sea, open_sea, bounds_.max.z}};
  }
  mesh_.build();
  tracer_ = HeightTracer::over(land_.relief());
}

float Landform::ground_height(float x, float y) const {
  const bool is_beyond = surround_ && (std::abs(x) > bounds_.max.x || std::abs(y) > bounds_.max.y);
  return is_beyond ? surround_->height_at(x, y) : land_.relief().height_at(x, y);
}

std::optional<Span> Landform::enters_water(const Ray& ray, float limit) const {
  if (!sea_) return std::nullopt;
  const Span span = sea_->clip(ray);
  if (span.empty() || span.enter <= 0 || span.enter >= limit) return std::nullopt;
  if (surround_) return span;
  // There is no water over a hole, nor beside a wall.
  const Vec3 entry = ray.at(span.enter);
  const bool is_top = entry.z > sea_->max.z - ray_offset(span.enter);
  const float ground = ground_height(entry.x, entry.y);
  return ground < entry.z || (is_top && !std::isnan(ground)) ? std::optional(span) : std::nullopt;
}

Patch Landform::patch_at(const Ray& ray, const Hit& hit, float footprint) const {
  Site site{ray.at(hit.distance), Vec2(0), hit.normal, footprint};
  site.source = {site.position.x, site.position.y};
  Vec3 origin = site.position + hit.normal * ray_offset(hit.distance);
  if (hit.part == Part::wall) return {origin, hit.normal, land_.wall_albedo(site.position)};
  if (hit.normal.z <= 0) return {origin, hit.normal, land_.rough_albedo(site.position.z, hit.normal)};

  if (hit.part == Part::surround) {
    site.source = surround_->source_of(site.position.x, site.position.y);
    const float cell = 2.f / static_cast<float>(land_.relief().size().width);
    if (normals_ == Normals::smooth)
      site.normal = surround_->normal_at(site.position.x, site.position.y, std::max(cell, footprint));
    // The normal is finer than the mesh here, so rays start above the facets that it does not follow.
    origin.z += 1.5f * footprint;
  } else if (normals_ == Normals::smooth) {
    const SmoothPoint smooth = land_.relief().smooth_at(site.position);
    site.normal = smooth.normal;
    origin += smooth.bulge;
  }
  const Material material = land_.material(site);
  return {origin, material.normal, material.albedo};
}

Patch Landform::water_patch(const Ray& ray, float distance) const {
  const Vec3 entry = ray.at(distance);
  return {{entry.x, entry.y, sea_->max.z + ray_offset(distance)},
          zenith,
          blend(water_.colour(), Rgb(1), mean_water_reflectance)};
}

void Landform::trace(std::span<Probe> probes) const {
  if (tracer_) tracer_->trace(probes);
  for (Probe& probe : probes) {
    if (!tracer_ || !tracer_->takes(probe)) {
      probe.hit = mesh_.intersect(probe.ray).value_or(probe.hit);
    } else if (surround_ && probe.hit.distance == infinity) {
      trace_surround(probe);
    }
    if (!sea_ || probe.ray.direction.z >= 0) continue;
    if (const auto span = enters_water(probe.ray, probe.hit.distance))
      probe.hit = {span->enter, zenith, Part::sea};
  }
}

void Landform::trace_surround(Probe& probe) const {
  const Ray& ray = probe.ray;
  const float edge = Box{{bounds_.min.x, bounds_.min.y, -open_sea}, {bounds_.max.x, bounds_.max.y, open_sea}}
                         .clip(ray)
                         .leave;
  if (ray.at(edge).z > extent_.max.z) return;
  probe.hit = mesh_.intersect({ray.at(edge), ray.direction}).value_or(probe.hit);
  probe.hit.distance += edge;
}

}  // namespace scarp
