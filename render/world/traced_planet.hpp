// A planet as the integrator meets it: a displaced ball in sunlight, inside its air and cloud.
#pragma once

#include <memory>
#include <optional>
#include <span>

#include "scarp/render/lights/daylight.hpp"
#include "scarp/render/maths/camera.hpp"
#include "scarp/render/media/planet_atmosphere.hpp"
#include "scarp/render/shapes/horizon.hpp"
#include "scarp/render/world/interaction.hpp"
#include "scarp/render/world/planet.hpp"

namespace scarp {

/// It meets the concept `TracedWorld`.
class TracedPlanet {
 public:
  /// Its relief is so low that nearly every bounce reaches the sky.
  static constexpr float least_splitting = 0.5f;
  static constexpr float most_splitting = 0.5f;

  TracedPlanet(std::shared_ptr<const Planet> planet, std::shared_ptr<const SphereMesh> mesh,
               const SunDisc& sun, PlanetAtmosphere atmosphere)
      : planet_(std::move(planet)), mesh_(std::move(mesh)), sun_(sun), atmosphere_(std::move(atmosphere)) {}

  const Planet& planet() const { return *planet_; }
  const TerrainMaterial& material() const { return planet_->material(); }
  const Mesh& mesh() const { return mesh_->mesh(); }
  const PlanetAtmosphere& air() const { return atmosphere_; }

  Packet<Hit> first_hits(const Packet<Ray>& rays) const { return mesh().intersect(rays); }

  /// Empty in space, and over a hole.
  std::optional<SurfaceInteraction> see(const Ray& ray, const std::optional<Hit>& hit,
                                        const RayCone& cone) const;

  const SunDisc& sun() const { return sun_; }
  const SkyDome& dome() const { return space_; }
  Overcast overcast(const Vec3& point) const { return {0, atmosphere_.skylight(point)}; }
  Rgb sky(const DiffusePoint& point, const Vec3& /*direction*/) const {
    return atmosphere_.skylight(point.origin);
  }
  static Vec3 up(const DiffusePoint& point) { return unit(point.origin); }
  static Skyline skyline(const DiffusePoint& /*point*/) { return {}; }

  void trace(std::span<RayHit> probes) const;
  DiffusePoint bounce(const Ray& ray, const Hit& hit) const;

 private:
  std::shared_ptr<const Planet> planet_;
  std::shared_ptr<const SphereMesh> mesh_;
  SunDisc sun_;
  SkyDome space_{Rgb(0)};
  PlanetAtmosphere atmosphere_;
};

}  // namespace scarp
