// What a ray finds where it meets the sea, a lake or a river of a `TracedPlane`.
#include "scarp/render/surfaces/current.hpp"
#include "scarp/render/surfaces/surf.hpp"
#include "scarp/render/world/coast.hpp"
#include "scarp/render/world/traced_plane.hpp"

namespace scarp {
namespace {

constexpr float mean_water_reflectance = 0.066f;  // Fresnel's, over a uniform sky.
constexpr float lake_calm = 0.3f;                 // Its waves beside the sea's.

}  // namespace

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
  // Going up the ray is going toward the eye.
  const Vec2 seaward = Vec2(direction.x, direction.y).normalized() * (phases.empty() ? 1.f : -1.f);
  crossing.ripple += seaward * shoaling_tilt(water, {entry * metres, depth, phases.enter});
  const Backwash backwash = backwash_at(water, depth, entry * metres);
  lay(backwash.bubbles);
  const auto lay_foam = [&, face = onlooker_.upright(entry * metres)](const Froth& froth) {
    lay(clotted(froth, face, footprint * metres));
  };
  lay_foam(backwash.foam);
  lay_foam(sheet_at(water, {entry * metres, depth, phases.enter}));
  // The fronts that the ray has passed over, from the last.
  const float step = phases.empty() ? -1 : 1;
  for (int passed = 0; passed < most_fronts; ++passed) {
    const float front = std::floor(phases.enter) + std::max(step, 0.f) + step * static_cast<float>(passed);
    const float share = (front - phases.enter) / (phases.leave - phases.enter);
    if (!(share >= 0 && share < 1)) break;
    const Vec3 at = below_ray(share * highest_spray);
    lay_foam(front_at(water, {at * metres, depth_under(at) / swell, front}, share * highest_spray));
  }
  if (crossing.foam > 0) crossing.foam_light = seen / crossing.foam;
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
  const auto current = current_at(material().water, *river, fall, material().river_flow,
                                  interaction.point.albedo, position * metres, footprint * metres);
  if (!current) return;
  interaction.point.normal = zenith;
  interaction.water = {.kind = WaterCrossing::Kind::stream,
                       .body = current->body,
                       .waves = current->waves.unresolved,
                       .ripple = current->waves.tilt,
                       .is_figure = !solid_->surround(),
                       .foam = current->foam};
}

DiffusePoint TracedPlane::water_at(const Ray& ray, float distance) const {
  const Vec3 entry = ray.at(distance);
  return {{entry.x, entry.y, std::max(water_level(entry), entry.z) + ray_offset(distance)},
          zenith,
          blend(material().water.colour(), Rgb(1), mean_water_reflectance)};
}

}  // namespace scarp
