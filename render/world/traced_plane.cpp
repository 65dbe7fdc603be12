#include "scarp/render/world/traced_plane.hpp"

#include "scarp/render/surfaces/current.hpp"
#include "scarp/render/surfaces/surf.hpp"
#include "scarp/render/world/coast.hpp"

namespace scarp {
namespace {

constexpr float mean_water_reflectance = 0.066f;  // Fresnel's, over a uniform sky.
constexpr float surround_skyline = 0.1f;    // The sine of the elevation that a surround is taken to reach.
constexpr float lake_calm = 0.3f;           // Its waves beside the sea's.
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
          land.sea().value_or(0)};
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

std::optional<float> TracedPlane::enters_lake(const Ray& ray, float distance) const {
  const Vec3 landing = ray.at(distance);
  const float level = land_->lake_at(landing.x, landing.y);
  if (landing.z >= level || ray.origin.z <= level) return std::nullopt;
  return (level - ray.origin.z) / ray.direction.z;
}

std::optional<Span> TracedPlane::enters_water(const Ray& ray, float limit) const {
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

SurfaceInteraction TracedPlane::see_water(const Ray& ray, Span wet, const RayCone& cone, Body body) const {
  SurfaceInteraction interaction{water_at(ray, wet.enter), wet.enter};
  const Vec3 entry = ray.at(wet.enter);
  const float footprint = cone.footprint(wet.enter);
  if (options_.is_chart || !material().style->is_lit || material().sea_shows_depth()) {
    const Vec3 bed(entry.x, entry.y, std::min(water_level(entry), solid_->ground_height(entry.x, entry.y)));
    const ShadingSample sea =
        land_->from_above({bed, {bed.x, bed.y}, land_->field().smooth_at(bed).normal, footprint});
    interaction.point = {interaction.point.origin, options_.is_chart ? sea.normal : zenith, sea.albedo};
    return interaction;
  }
  interaction.water = crossing(entry, wet, footprint);
  if (body == Body::sea && options_.is_to_scale && interaction.water->kind == WaterCrossing::Kind::near)
    add_surf(entry, ray.direction, footprint, *interaction.water);
  return interaction;
}

void TracedPlane::add_surf(const Vec3& entry, const Vec3& direction, float footprint,
                           WaterCrossing& crossing) const {
  constexpr int most_fronts = 3;
  const Water& water = material().water;
  const float metres = land_->metres_per_unit();
  const float tallest = tallest_breaker(water) / metres;
  const float wholeness = scenery_ ? scenery_->wholeness() : 0;
  const auto depth_under = [&](const Vec3& at) {
    return (entry.z - shelved(*land_, {at.x, at.y, solid_->ground_height(at.x, at.y)}, wholeness)) * metres;
  };
  if (tallest == 0) return;
  const float sounding = depth_under(entry);
  if (!may_meet_surf(water, sounding)) return;
  // Smaller waves break in shallower water.
  const float swell = land_->wave_exposure(entry);
  const float depth = sounding / swell;
  if (!may_meet_surf(water, depth)) return;
  Rgb seen = crossing.foam_light * crossing.foam;
  const auto lay = [&](const Froth& froth) {
    seen = blend(seen, froth.light, froth.cover);
    crossing.foam = blend(crossing.foam, 1.f, froth.cover);
  };
  const auto below_ray = [&](float rise) {
    return entry + Vec3(direction.x, direction.y, 0) * (rise * tallest * swell / direction.z);
  };
  const auto phase_at = [&](const Vec3& at) {
    return wavering(land_->wave_phase(solid_->source_of(at)), at * metres);
  };
  const Span phases{phase_at(entry), phase_at(below_ray(highest_spray))};
  const Backwash backwash = backwash_at(water, depth, entry * metres);
  lay(backwash.bubbles);
  lay(backwash.foam);
  lay(sheet_at(water, {entry * metres, depth, phases.enter}));
  // The fronts that the ray has passed over, from the last.
  const float step = phases.empty() ? -1 : 1;
  for (int passed = 0; passed < most_fronts; ++passed) {
    const float front = std::floor(phases.enter) + std::max(step, 0.f) + step * static_cast<float>(passed);
    const float share = (front - phases.enter) / (phases.leave - phases.enter);
    if (!(share >= 0 && share < 1)) break;
    const Vec3 at = below_ray(share * highest_spray);
    lay(front_at(water, {at * metres, depth_under(at) / swell, front}, share * highest_spray));
  }
  if (crossing.foam == 0) return;
  const Clots clots = clotted(crossing.foam, onlooker_.upright(entry * metres), footprint * metres);
  crossing.foam_light = seen * (clots.light / crossing.foam);
  crossing.foam = clots.cover;
}

void TracedPlane::add_splash(DiffusePoint& rock) const {
  constexpr Span spray_opacities{0.85f, 0.25f};  // At the water, and from half a breaker up.
  const float metres = land_->metres_per_unit();
  const float height = (rock.origin.z - sea_->max.z) * metres;
  const float tallest = tallest_breaker(material().water) * land_->wave_exposure(rock.origin);
  if (height >= tallest || tallest == 0) return;
  const float splash = splash_at(rock.origin * metres, height / tallest) *
                       blend(spray_opacities, saturated(2 * height / tallest));
  rock.normal = unit(blend(rock.normal, zenith, splash));
  rock.albedo = blend(rock.albedo, foam, splash);
}

WaterCrossing TracedPlane::crossing(const Vec3& entry, Span span, float footprint) const {
  const Water& water = material().water;
  if (const float depth = depth_at(entry); depth > ray_offset(span.enter)) {
    return {.kind = WaterCrossing::Kind::section,
            .body = water.colour(),
            .depth = depth,
            .length = span.leave - span.enter};
  }
  const bool is_lake = !sea_ || entry.z > sea_->max.z + 2 * ray_offset(span.enter);
  const float metres = land_->metres_per_unit();
  const Waves waves = options_.is_to_scale ? true_waves(water.waves() * (is_lake ? lake_calm : 1),
                                                        is_lake ? 1 : land_->wave_exposure(entry),
                                                        entry * metres, footprint * metres, onlooker_)
                                           : scaleless_waves(water.waves(), entry, footprint);
  return {.kind = WaterCrossing::Kind::near,
          .body = water.colour(),
          .waves = waves.unresolved,
          .ripple = waves.tilt,
          .is_figure = !solid_->surround(),
          .foam = waves.whitecap};
}

void TracedPlane::add_stream(const Vec3& position, float footprint, SurfaceInteraction& interaction) const {
  const std::optional<Riverside> river = land_->river_near(solid_->source_of(position));
  const float metres = land_->metres_per_unit();
  if (!river) return;
  const auto fall = static_cast<float>(river->fall * land_->field().transform().z_per_height * metres);
  const auto current = current_at(material().water, *river, fall, interaction.point.albedo, position * metres,
                                  footprint * metres);
  if (!current) return;
  interaction.point.normal = zenith;
  interaction.water = {.kind = WaterCrossing::Kind::stream,
                       .body = current->body,
                       .waves = current->waves.unresolved,
                       .ripple = current->waves.tilt,
                       .is_figure = !solid_->surround(),
                       .foam = current->foam};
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

DiffusePoint TracedPlane::water_at(const Ray& ray, float distance) const {
  const Vec3 entry = ray.at(distance);
  return {{entry.x, entry.y, std::max(water_level(entry), entry.z) + ray_offset(distance)},
          zenith,
          blend(material().water.colour(), Rgb(1), mean_water_reflectance)};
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
