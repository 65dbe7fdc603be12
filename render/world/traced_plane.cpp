#include "scarp/render/world/traced_plane.hpp"

namespace scarp {
namespace {

constexpr float surround_skyline = 0.1f;    // The sine of the elevation that a surround is taken to reach.
constexpr float surround_clearance = 1.5f;  // In pixels' widths.

// How much air lies across a terrain that has no size of its own. A figure wants less than a view.
constexpr float landscape_metres_per_unit = 1700;
constexpr float block_metres_per_unit = 900;

constexpr float mountain_air = 0.95f;         // It is cleaner than the lowlands'.
constexpr float most_metres_per_unit = 7000;  // A wider survey would be lost in its own haze.

bool is_ground(Part part) {
  return part == Part::terrain || part == Part::surround || part == Part::patch || part == Part::rock;
}

float air_metres_per_unit(const Land& land, const Solid& solid, const TracedPlane::Options& options) {
  if (options.is_chart) return 0;
  if (options.is_to_scale) {
    return std::min(mountain_air * land.metres_per_unit(),
                    solid.surround() ? most_metres_per_unit : block_metres_per_unit);
  }
  if (!solid.surround()) return block_metres_per_unit;
  return std::clamp(static_cast<float>(land.field().transform().metres_per_unit.value_or(0)),
                    landscape_metres_per_unit, most_metres_per_unit);
}

PlanarAtmosphere::Scale air_scale(const Land& land, const Solid& solid, const TracedPlane::Options& options) {
  const TerrainTransform& transform = land.field().transform();
  const float metres_per_z =
      land.metres_per_unit() / static_cast<float>(transform.exaggeration().value_or(1));
  return {air_metres_per_unit(land, solid, options), solid.surround() ? metres_per_z : 0,
          land.sea().value_or(0), solid.surround() && options.is_to_scale};
}

/// Neighbours in the queue left nearly the same place in nearly the same direction, so they go as packets.
void trace_mirrored(const Mesh& mesh, std::span<RayHit> probes) {
  for (auto next = probes.begin(); next != probes.end();) {
    Packet<Ray> rays;
    std::array<RayHit*, packet_size> owners{};
    int count = 0;
    for (; next != probes.end() && count < packet_size; ++next) {
      if (!next->is_mirrored) continue;
      next->is_traced = true;
      owners[count] = &*next;
      rays[count++] = next->ray;
    }
    if (count == 0) return;
    const Packet<Hit> hits = mesh.intersect(rays);
    for (int lane = 0; lane < count; ++lane) owners[lane]->hit = hits[lane].value_or(RayHit().hit);
  }
}

}  // namespace

TracedPlane::TracedPlane(std::shared_ptr<const Land> land, std::shared_ptr<const Solid> solid,
                         PlanarAtmosphere::Contents air, const Options& options)
    : land_(std::move(land)),
      solid_(std::move(solid)),
      options_(options),
      air_(std::move(air), air_scale(*land_, *solid_, options)),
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

TracedPlane TracedPlane::seen_by(const Camera& camera, const DetailCamera& viewer, SceneryCache* kept,
                                 const BuildProgress& progress) const {
  TracedPlane seen = *this;
  if (sea_ || material().waterways) seen.air_.reflect_clouds(camera, land_->sea().value_or(0));
  seen.air_.stand_at(camera);
  const Vec3 sight = camera.target() - camera.eye();
  seen.onlooker_ = {camera.eye() * land_->metres_per_unit(), Vec2(sight.x, sight.y).normalized()};
  if (kept && (options_.scenery.ground.detail > 0 || options_.scenery.forest.density > 0)) {
    seen.scenery_ = kept->get(land_, solid_, options_.scenery, viewer, progress);
    seen.bounds_.max.z += seen.scenery_->headroom();
    seen.extent_.max.z = seen.bounds_.max.z;
  }
  if (camera.curvature().is_flat()) return seen;
  // Invented relief may reach a little beyond the surround's own.
  const float reach = solid_->surround()->reach() + 1;
  const float floor = sea_ ? sea_->max.z : bounds_.min.z - (seen.bounds_.max.z - bounds_.min.z);
  seen.sight_ = {camera.curvature(), {{-reach, -reach, floor}, {reach, reach, seen.bounds_.max.z}}};
  return seen;
}

std::optional<float> TracedPlane::true_scale() const {
  const bool is_known = options_.is_to_scale || land_->field().transform().metres_per_unit;
  return solid_->surround() && is_known ? std::optional(land_->metres_per_unit()) : std::nullopt;
}

std::optional<SurfaceInteraction> TracedPlane::see(const Ray& ray, const std::optional<Hit>& hit,
                                                   const RayCone& cone) const {
  if (sea_) {  // Tested here too, since copying an empty answer stalls every ray on dry land.
    if (const auto wet = enters_water(ray, hit ? hit->distance : infinity))
      return see_water(ray, *wet, cone, Body::sea);
  }
  if (!hit) return std::nullopt;
  const float footprint = cone.footprint(hit->distance);
  const bool may_be_wet = material().waterways && is_ground(hit->part);
  if (const auto lake = may_be_wet ? enters_lake(ray, hit->distance) : std::nullopt)
    return see_water(ray, {*lake, hit->distance}, cone, Body::lake);
  SurfaceInteraction interaction{ground_at(ray, *hit, footprint), hit->distance};
  if (interaction.point.is_bedrock && sea_ && options_.is_to_scale) add_splash(interaction.point);
  if (may_be_wet && !options_.is_chart && hit->part != Part::rock)
    add_stream(ray.at(hit->distance), footprint, interaction);
  return interaction;
}

DiffusePoint TracedPlane::ground_at(const Ray& ray, const Hit& hit, float footprint) const {
  if (hit.part == Part::patch) return scenery_->ground_at(ray, hit, footprint);
  if (hit.part == Part::rock) return scenery_->rock_at(ray, hit, footprint);
  if (hit.part > Part::rock) return scenery_->tree_at(ray, hit, footprint, sun().centre());
  ShadingPoint here{ray.at(hit.distance), Vec2(0), hit.normal, footprint};
  here.source = {here.position.x, here.position.y};
  here.to_eye = -ray.direction;
  Vec3 origin = here.position + hit.normal * ray_offset(hit.distance);
  if (hit.part == Part::wall) {
    const SmoothPoint wall = solid_->has_holes() && options_.normals == Normals::smooth
                                 ? land_->field().smooth_wall_at(here.position, hit.normal)
                                 : SmoothPoint{hit.normal, Vec3(0)};
    return {origin + wall.bulge, wall.normal, land_->wall_albedo(here.position)};
  }
  if (hit.normal.z <= 0) return {origin, hit.normal, land_->rough_albedo(here.position, hit.normal)};
  if (hit.part == Part::surround) {
    const Surround& surround = *solid_->surround();
    here.source = surround.source_of(here.position.x, here.position.y);
    const float cell = 2.f / static_cast<float>(land_->field().size().width);
    if (options_.normals == Normals::smooth) {
      here.normal = surround.normal_at(here.position.x, here.position.y, std::max(cell, footprint));
    }
    // The normal is finer than the mesh here, so rays start above the facets that it does not follow.
    origin.z += surround_clearance * footprint;
  } else if (options_.normals == Normals::smooth) {
    const SmoothPoint smooth = land_->field().smooth_at(here.position);
    here.normal = smooth.normal;
    origin += smooth.bulge;
  }
  if (scenery_) here.painted = scenery_->painted(here.position);
  const ShadingSample material = options_.is_chart ? land_->from_above(here) : land_->material(here);
  return {origin, material.normal, material.albedo, 0, material.sky_visibility};
}

void TracedPlane::trace(std::span<RayHit> probes) const {
  const bool has_water = sea_ || material().waterways;
  if (has_water && scenery_) trace_mirrored(mesh(), probes);
  solid_->trace(probes);
  if (!has_water) return;
  for (RayHit& probe : probes) {
    if (probe.ray.direction.z >= 0) continue;
    if (const auto span = enters_water(probe.ray, probe.hit.distance)) {
      probe.hit = {span->enter, zenith, Part::sea};
    } else if (material().waterways && probe.hit.distance < infinity) {
      if (const auto lake = enters_lake(probe.ray, probe.hit.distance))
        probe.hit = {*lake, zenith, Part::sea};
    }
  }
}

}  // namespace scarp
