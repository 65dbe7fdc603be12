#include "scarp/render/world/landform.hpp"

#include "scarp/render/maths/grain.hpp"

namespace scarp {
namespace {

constexpr float mean_water_reflectance = 0.066f;  // Fresnel's, over a uniform sky.
constexpr float surround_skyline = 0.1f;          // A sine.
constexpr float surround_clearance = 1.5f;        // In pixels' widths.

// How much air lies across a terrain that has no size of its own. A figure wants less than a view.
constexpr float landscape_metres_per_unit = 1700;
constexpr float block_metres_per_unit = 900;

// Waves show as ripples between these widths of a pixel. Gusts make patches of rougher water.
constexpr float ripples_lost = 0.005f;
constexpr float ripples_resolved = 0.0005f;
constexpr float ripple_frequency = 5;
constexpr float ripple_stretch = 0.6f;
constexpr float ripple_share = 0.4f;
constexpr float gust_frequency = 0.23f;
constexpr float gust_share = 0.16f;

float air_metres_per_unit(const Footing& footing, const Solid& solid) {
  if (!solid.surround()) return block_metres_per_unit;
  return std::clamp(static_cast<float>(footing.metres_per_unit.value_or(0)), landscape_metres_per_unit,
                    3 * landscape_metres_per_unit);
}

}  // namespace

Landform::Landform(std::shared_ptr<const Land> land, std::shared_ptr<const Solid> solid,
                   std::shared_ptr<const Daylight> light, Manner manner)
    : land_(std::move(land)),
      solid_(std::move(solid)),
      daylight_(std::move(light)),
      manner_(manner),
      haze_(*daylight_, manner.is_chart ? 0 : air_metres_per_unit(land_->field().footing(), *solid_)),
      bounds_(solid_->bounds()) {
  if (const auto level = land_->sea()) {
    sea_ = Box{bounds_.min, {bounds_.max.x, bounds_.max.y, *level}};
    bounds_.max.z = std::max(bounds_.max.z, *level);
    lowest_skyline_ = 0;
  }
  extent_ = bounds_;
  if (!solid_->surround()) return;
  if (sea_) sea_ = Box{Vec3(-open_reach), {open_reach, open_reach, sea_->max.z}};
  lowest_skyline_ = surround_skyline;
  extent_ = {Vec3(-open_reach), {open_reach, open_reach, bounds_.max.z}};
}

std::optional<Span> Landform::enters_water(const Ray& ray, float limit) const {
  if (!sea_) return std::nullopt;
  const Span span = sea_->clip(ray);
  if (span.empty() || span.enter <= 0 || span.enter >= limit) return std::nullopt;
  if (solid_->surround()) return span;
  // There is no water over a hole, nor beside a wall.
  const Vec3 entry = ray.at(span.enter);
  const bool is_top = entry.z > sea_->max.z - ray_offset(span.enter);
  const float ground = solid_->ground_height(entry.x, entry.y);
  return ground < entry.z || (is_top && !std::isnan(ground)) ? std::optional(span) : std::nullopt;
}

std::optional<Sight> Landform::see(const Ray& ray, const std::optional<Hit>& hit, const Beam& beam) const {
  const std::optional<Span> wet = enters_water(ray, hit ? hit->distance : infinity);
  if (!wet) {
    if (!hit) return std::nullopt;
    return Sight{ground_at(ray, *hit, beam.footprint(hit->distance)), hit->distance};
  }
  Sight sight{water_at(ray, wet->enter), wet->enter};
  const Vec3 entry = ray.at(wet->enter);
  const float footprint = beam.footprint(wet->enter);
  if (manner_.is_chart || !coat().style->is_lit) {
    const Vec3 bed(entry.x, entry.y, std::min(sea_->max.z, solid_->ground_height(entry.x, entry.y)));
    const Material sea =
        land_->from_above({bed, {bed.x, bed.y}, land_->field().smooth_at(bed).normal, footprint});
    sight.point = {sight.point.origin, sea.normal, sea.albedo};
  } else {
    sight.water = crossing(entry, *wet, footprint);
  }
  return sight;
}

WaterCrossing Landform::crossing(const Vec3& entry, Span span, float footprint) const {
  const Water& water = coat().water;
  if (const float depth = depth_at(entry); depth > ray_offset(span.enter)) {
    return {.kind = WaterCrossing::Kind::section,
            .body = water.colour(),
            .depth = depth,
            .length = span.leave - span.enter};
  }
  // Waves that a pixel can resolve tilt the surface; the rest roughen it.
  const Grain& grain = Grain::shared();
  const float resolved = smoothstep(ripples_lost, ripples_resolved, footprint);
  return {.kind = WaterCrossing::Kind::near,
          .body = water.colour(),
          .waves = water.waves() * (1 + gust_share * grain.at({entry.x, entry.y}, gust_frequency).height),
          .ripple = grain.at({entry.x * ripple_stretch, entry.y}, ripple_frequency).slope *
                    (ripple_share * water.waves() * resolved),
          .is_figure = !solid_->surround()};
}

LitPoint Landform::ground_at(const Ray& ray, const Hit& hit, float footprint) const {
  Site site{ray.at(hit.distance), Vec2(0), hit.normal, footprint};
  site.source = {site.position.x, site.position.y};
  Vec3 origin = site.position + hit.normal * ray_offset(hit.distance);
  if (hit.part == Part::wall) {
    const SmoothPoint wall = solid_->has_holes() && manner_.normals == Normals::smooth
                                 ? land_->field().smooth_wall_at(site.position, hit.normal)
                                 : SmoothPoint{hit.normal, Vec3(0)};
    return {origin + wall.bulge, wall.normal, land_->wall_albedo(site.position)};
  }
  if (hit.normal.z <= 0) return {origin, hit.normal, land_->rough_albedo(site.position, hit.normal)};
  if (hit.part == Part::surround) {
    const Surround& surround = *solid_->surround();
    site.source = surround.source_of(site.position.x, site.position.y);
    const float cell = 2.f / static_cast<float>(land_->field().size().width);
    if (manner_.normals == Normals::smooth) {
      site.normal = surround.normal_at(site.position.x, site.position.y, std::max(cell, footprint));
    }
    // The normal is finer than the mesh here, so rays start above the facets that it does not follow.
    origin.z += surround_clearance * footprint;
  } else if (manner_.normals == Normals::smooth) {
    const SmoothPoint smooth = land_->field().smooth_at(site.position);
    site.normal = smooth.normal;
    origin += smooth.bulge;
  }
  const Material material = land_->material(site);
  return {origin, material.normal, material.albedo};
}

LitPoint Landform::water_at(const Ray& ray, float distance) const {
  const Vec3 entry = ray.at(distance);
  return {{entry.x, entry.y, sea_->max.z + ray_offset(distance)},
          zenith,
          blend(coat().water.colour(), Rgb(1), mean_water_reflectance)};
}

void Landform::trace(std::span<Probe> probes) const {
  solid_->trace(probes);
  if (!sea_) return;
  for (Probe& probe : probes) {
    if (probe.ray.direction.z >= 0) continue;
    if (const auto span = enters_water(probe.ray, probe.hit.distance)) {
      probe.hit = {span->enter, zenith, Part::sea};
    }
  }
}

}  // namespace scarp
