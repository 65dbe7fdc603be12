// The solid world of a mountain view, lit by daylight: terrain, walls or surround, and the sea's extent.
#pragma once

#include "scarp/render/geometry/height_tracer.hpp"
#include "scarp/render/geometry/horizon.hpp"
#include "scarp/render/geometry/surround.hpp"
#include "scarp/render/light/paths.hpp"
#include "scarp/render/light/water.hpp"
#include "scarp/render/surface/land.hpp"

namespace scarp {

/// How far off a surface a ray must start to clear rounding, after a ray of that length found it.
inline float ray_offset(float distance) { return 4e-6f * std::max(distance, 1.f); }

/// The box that a terrain fills, with the plinth under a block.
Box landform_bounds(const Placement& placement, Base base);

/// A `DiffuseWorld`.
class Landform {
 public:
  Landform(const Scene& scene, Terrain terrain);

  const Land& land() const { return land_; }
  const Mesh& mesh() const { return mesh_; }
  const Daylight& daylight() const { return daylight_; }
  const Water& water() const { return water_; }

  /// Of the terrain, its walls and its water, but not of a surround.
  const Box& bounds() const { return bounds_; }

  /// Of everything, with a surround and its sea.
  const Box& extent() const { return extent_; }

  float ground_height(float x, float y) const;

  /// The stretch of a ray that is in the water, if it enters from the air before `limit`.
  std::optional<Span> enters_water(const Ray& ray, float limit) const;

  /// A hit in full detail, as the camera sees it.
  Patch patch_at(const Ray& ray, const Hit& hit, float footprint) const;

  /// The sea's surface above the point where a ray enters it, as if it were matte.
  Patch water_patch(const Ray& ray, float distance) const;

  struct Skyline {
    const Horizon::Skyline& surveyed;
    float
        lowest;  ///< A sine: for the sea, the surround and the depth of a hole, which the survey leaves out.

    float clearance(const Vec3& direction) const {
      return std::min(surveyed.clearance(direction), direction.z - lowest);
    }
  };

  const SunDisc& sun() const { return daylight_.sun(); }
  const Rgb& sunlight(const Patch& /*patch*/) const { return daylight_.sun_irradiance(); }
  Rgb ambient(const Patch& /*patch*/, const Vec3& direction) const { return daylight_.ambient(direction); }
  static Vec3 up(const Patch& /*patch*/) { return zenith; }
  Skyline skyline(const Patch& patch) const {
    const Vec2 share = land_.relief().share_at(patch.origin.x, patch.origin.y);
    const float lowest = land_.relief().spans(patch.origin) ? lowest_skyline_ : 0.3f;
    const bool is_wall = std::abs(patch.normal.z) < 1e-4f;
    return {horizon_.at(share),
            is_wall && land_.relief().spans(patch.origin + patch.normal * 1e-3f) ? 1 : lowest};
  }

  void trace(std::span<Probe> probes) const;

  /// A hit as it is seen by the light that it bounces. To that light, water is matte.
  Patch bounce(const Ray& ray, const Hit& hit) const {
    if (hit.part == Part::sea) return water_patch(ray, hit.distance);
    const Vec3 position = ray.at(hit.distance);
    return {
        position + hit.normal * ray_offset(hit.distance), hit.normal,
        hit.part == Part::wall ? land_.wall_albedo(position) : land_.rough_albedo(position.z, hit.normal)};
  }

 private:
  /// For a probe that has missed the relief.
  void trace_surround(Probe& probe) const;

  Land land_;
  Daylight daylight_;
  Water water_;
  Horizon horizon_;
  std::optional<Surround> surround_;
  Mesh mesh_;
  std::optional<HeightTracer> tracer_;
  Box bounds_;
  Box extent_;
  std::optional<Box> sea_;
  Normals normals_;
  float lowest_skyline_ = -1;
};

}  // namespace scarp
