#include "scarp/render/world/globe.hpp"

namespace scarp {
namespace {

// The shading is finer than the mesh, so rays start this share of a facet's width above it.
constexpr float facet_clearance = 0.2f;
constexpr float calmest_waves = 0.01f;  // From orbit, a true mirror would show the sun in no pixel.

}  // namespace

std::optional<Sight> Globe::see(const Ray& ray, const std::optional<Hit>& hit, const Beam& beam) const {
  if (!hit) return std::nullopt;
  const Vec3 position = ray.at(hit->distance);
  const Vec3 upward = unit(position);
  const PixelSteps steps = PixelSteps::on_ball(ray, upward, beam.footprint(hit->distance));
  const std::optional<Planet::Ground> ground = planet_->ground(upward, steps);
  if (!ground) return std::nullopt;
  const StyleEntry& style = *coat().style;
  Sight sight{
      .point = {position + upward * (facet_clearance * mesh_->facet_width()), ground->normal, ground->albedo},
      .distance = hit->distance,
      .ink = style.globe_ink.colour,
      .inked = style.globe_ink.opacity * planet_->graticule().cover(upward, steps)};
  if (ground->is_water && style.has_shining_seas) {
    sight.water = {WaterCrossing::Kind::distant, ground->albedo,
                   std::max(coat().water.waves(), calmest_waves)};
  }
  return sight;
}

void Globe::trace(std::span<Probe> probes) const {
  for (Probe& probe : probes) probe.hit = mesh().intersect(probe.ray).value_or(probe.hit);
}

LitPoint Globe::bounce(const Ray& ray, const Hit& hit) const {
  const Vec3 position = ray.at(hit.distance);
  const auto ground = planet_->ground(unit(position), {});
  return {position + hit.normal * ray_offset(hit.distance), hit.normal, ground ? ground->albedo : Rgb(0)};
}

}  // namespace scarp
