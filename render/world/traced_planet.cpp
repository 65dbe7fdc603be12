#include "scarp/render/world/traced_planet.hpp"

namespace scarp {
namespace {

// The shading is finer than the mesh, so rays start this share of a facet's width above it.
constexpr float planet_clearance = 0.2f;
constexpr float wind_size = 0.02f;      // Radians.
constexpr float wind_variety = 0.06f;   // Of the waves' slope, as a logarithm.
constexpr float calmest_waves = 0.01f;  // From orbit, a true mirror would show the sun in no pixel.

}  // namespace

std::optional<SurfaceInteraction> TracedPlanet::see(const Ray& ray, const std::optional<Hit>& hit,
                                                    const RayCone& cone) const {
  if (!hit) return std::nullopt;
  const Vec3 position = ray.at(hit->distance);
  const Vec3 upward = unit(position);
  const PixelSteps steps = PixelSteps::on_ball(ray, upward, cone.footprint(hit->distance));
  const std::optional<Planet::Ground> ground = planet_->ground(upward, steps);
  if (!ground) return std::nullopt;
  SurfaceInteraction interaction{.point = {position + upward * (planet_clearance * mesh_->facet_width()),
                                           ground->normal, ground->albedo},
                                 .distance = hit->distance};
  if (ground->is_water && material().style->has_shining_seas) {
    // Calms and gales mottle the glint.
    const SolidNoise& noise = SolidNoise::shared();
    const SolidNoise::Value wind = noise.at(upward, wind_size);
    const float gusts =
        noise.seen_at(upward + wind.slope * (wind_size / 6), wind_size / 6, cone.footprint(hit->distance))
            .level;
    interaction.water = {
        WaterCrossing::Kind::distant, ground->albedo,
        std::max(material().water.waves() * std::exp(wind_variety * (wind.level + gusts)), calmest_waves)};
  }
  return interaction;
}

void TracedPlanet::trace(std::span<RayHit> probes) const {
  for (RayHit& probe : probes) probe.hit = mesh().intersect(probe.ray).value_or(probe.hit);
}

DiffusePoint TracedPlanet::bounce(const Ray& ray, const Hit& hit) const {
  const Vec3 position = ray.at(hit.distance);
  const auto ground = planet_->ground(unit(position), {});
  return {position + hit.normal * ray_offset(hit.distance), hit.normal, ground ? ground->albedo : Rgb(0)};
}

}  // namespace scarp
