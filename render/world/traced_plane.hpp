// A plane as the integrator meets it: solid ground and its sea, under daylight and in open air.
#pragma once

#include <memory>
#include <optional>
#include <span>

#include "scarp/render/maths/camera.hpp"
#include "scarp/render/media/planar_atmosphere.hpp"
#include "scarp/render/shapes/curved_sight.hpp"
#include "scarp/render/shapes/solid.hpp"
#include "scarp/render/surfaces/waves.hpp"
#include "scarp/render/world/interaction.hpp"
#include "scarp/render/world/land.hpp"
#include "scarp/render/world/scenery.hpp"

namespace scarp {

/// It meets the concept `TracedWorld`.
class TracedPlane {
 public:
  struct Options {
    Normals normals = Normals::smooth;
    bool is_chart = false;     ///< Its sea is matte and coloured as a map's, and it has no air.
    bool is_to_scale = false;  ///< Its air, waves and surf are sized in metres.
    SceneryPlan scenery;
  };

  static constexpr float least_splitting = 0;
  static constexpr float most_splitting = infinity;

  TracedPlane(std::shared_ptr<const Land> land, std::shared_ptr<const Solid> solid,
              PlanarAtmosphere::Contents air, const Options& options);

  /// The same with the clouds that a camera sees in water, and with its trees and invented relief, which are
  /// made as finely as the camera can see them, unless there is nowhere to keep them.
  TracedPlane seen_by(const Camera& camera, const DetailCamera& viewer, SceneryCache* kept,
                      const BuildProgress& progress) const;

  /// The same ground under another sun and sky, with no cloud or mist.
  TracedPlane lit_by(const SunSettings& sun, const SkySettings& sky) const {
    return {land_, solid_, {std::make_shared<Daylight>(sun, sky)}, options_};
  }

  const Land& land() const { return *land_; }
  const TerrainMaterial& material() const { return land_->material(); }
  const Solid& solid() const { return *solid_; }
  const Mesh& mesh() const { return scenery_ ? scenery_->mesh() : solid_->mesh(); }
  const Daylight& daylight() const { return air_.daylight(); }
  const PlanarAtmosphere& air() const { return air_; }

  /// Of the terrain, its walls and its water, but not of a surround.
  const Box& bounds() const { return bounds_; }
  /// Of everything, with a surround and its sea.
  const Box& extent() const { return extent_; }

  /// Whether the terrain's own ground, or its sea, lies within `distance` along a ray that runs as `sight`
  /// says.
  bool hides(Ray ray, float distance) const {
    const std::optional<Hit> hit = sight_.follow(solid_->mesh(), ray);
    return (hit && hit->distance < distance) || enters_water(ray, distance);
  }

  /// The stretch of a ray that is in the water, if it enters from the air before `limit`.
  std::optional<Span> enters_water(const Ray& ray, float limit) const;

  /// Metres in a unit of a landscape whose size is known. Only that is on a planet, and has its curve.
  std::optional<float> true_scale() const;

  /// How the rays of the camera that it is `seen_by` run.
  const CurvedSight& sight() const { return sight_; }

  /// For that camera's rays, which become the lines that they end on.
  Packet<Hit> first_hits(Packet<Ray>& rays) const { return sight_.follow(mesh(), rays); }

  std::optional<SurfaceInteraction> see(const Ray& ray, const std::optional<Hit>& hit,
                                        const RayCone& cone) const;

  /// A hit in full detail, with no regard to water.
  DiffusePoint ground_at(const Ray& ray, const Hit& hit, float footprint) const;
  float depth_at(const Vec3& point) const { return std::max(water_level(point) - point.z, 0.f); }

  /// Whether a hit under water is on a bed. Dead level ground at the surface is a sea whose depth is unknown.
  bool is_bed(const Ray& ray, const Hit& hit) const {
    return hit.normal.z < 0.99999f || depth_at(ray.at(hit.distance)) > 2 * sea_film;
  }

  const SunDisc& sun() const { return daylight().sun(); }
  const SkyDome& dome() const { return daylight().dome(); }
  Overcast overcast(const Vec3& point) const { return air_.overcast(point.z); }
  Rgb sky(const DiffusePoint& /*point*/, const Vec3& direction) const { return air_.mirrored_sky(direction); }
  static Vec3 up(const DiffusePoint& /*point*/) { return zenith; }

  /// Its lowest allows for the sea, the surround and the depth of a hole.
  Skyline skyline(const DiffusePoint& point) const {
    const HeightField& field = land_->field();
    const float lowest = field.spans(point.origin) ? lowest_skyline_ : unsurveyed_skyline;
    const bool is_wall = std::abs(point.normal.z) < 1e-4f;
    return solid_->horizon().at(field.share_at(point.origin.x, point.origin.y),
                                is_wall && field.spans(point.origin + point.normal * 1e-3f) ? 1 : lowest);
  }

  void trace(std::span<RayHit> probes) const;

  /// A hit as it is seen by the light that it bounces. To that light, water is matte.
  DiffusePoint bounce(const Ray& ray, const Hit& hit) const {
    if (hit.part == Part::sea) return water_at(ray, hit.distance);
    if (hit.part >= Part::patch) return ground_at(ray, hit, reflection_blur * hit.distance);
    const Vec3 position = ray.at(hit.distance);
    return {
        position + hit.normal * ray_offset(hit.distance), hit.normal,
        hit.part == Part::wall ? land_->wall_albedo(position) : land_->rough_albedo(position, hit.normal)};
  }

 private:
  static constexpr float unsurveyed_skyline = 0.3f;
  static constexpr float reflection_blur = 0.003f;  // Radians, in nearly still water.

  /// Of the sea or of a lake; −∞ where there is neither.
  float water_level(const Vec3& point) const {
    return std::max(sea_ ? sea_->max.z : -infinity, land_->lake_at(point.x, point.y));
  }

  /// How far along a ray that lands at `distance` it went into a lake, if it did.
  std::optional<float> enters_lake(const Ray& ray, float distance) const;

  enum class Body { sea, lake };
  SurfaceInteraction see_water(const Ray& ray, Span wet, const RayCone& cone, Body body) const;
  /// Adds the breakers that a ray meets on its way to the sea at `entry`.
  void add_surf(const Vec3& entry, const Vec3& direction, float footprint, WaterCrossing& crossing) const;
  /// The water's surface above the point where a ray enters it, as if it were matte.
  DiffusePoint water_at(const Ray& ray, float distance) const;
  WaterCrossing crossing(const Vec3& entry, Span span, float footprint) const;
  void add_splash(DiffusePoint& rock) const;
  /// Puts a river over the interaction, if it lies in one.
  void add_stream(const Vec3& position, float footprint, SurfaceInteraction& interaction) const;

  std::shared_ptr<const Land> land_;
  std::shared_ptr<const Solid> solid_;
  std::shared_ptr<const Scenery> scenery_;  ///< Null where nothing is invented, and until a camera is known.
  Options options_;
  PlanarAtmosphere air_;
  Box bounds_;
  Box extent_;
  CurvedSight sight_;
  Onlooker onlooker_;
  std::optional<Box> sea_;
  float lowest_skyline_ = -1;
};

}  // namespace scarp
