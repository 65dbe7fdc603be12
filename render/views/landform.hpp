// The solid world of a mountain view, lit by daylight: terrain, walls or surround, and the sea's extent.
#pragma once

#include "scarp/render/geometry/horizon.hpp"
#include "scarp/render/geometry/surround.hpp"
#include "scarp/render/light/diffuse.hpp"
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

  float ground_height(float x, float y) const;

  /// The stretch of a ray that is in the water, if it enters from the air before `limit`.
  std::optional<Span> enters_water(const Ray& ray, float limit) const;

  /// A hit in full detail, as the camera sees it.
  Patch patch_at(const Ray& ray, const Hit& hit, float footprint) const;

  struct Skyline {
    const Horizon::Skyline& surveyed;
    float lowest;  ///< A sine: for the sea and the surround, which the survey leaves out.

    float clearance(const Vec3& direction) const {
      return std::min(surveyed.clearance(direction), direction.z - lowest);
    }
  };

  const SunDisc& sun() const { return daylight_.sun(); }
  const Rgb& sunlight(const Patch& /*patch*/) const { return daylight_.sun_irradiance(); }
  Rgb ambient(const Patch& /*patch*/, const Vec3& direction) const { return daylight_.ambient(direction); }
  Skyline skyline(const Patch& patch) const {
    const Vec2 share = land_.relief().share_at(patch.origin.x, patch.origin.y);
    const bool is_surveyed = std::max(std::abs(share.x - 0.5f), std::abs(share.y - 0.5f)) < 0.5f;
    return {horizon_.at(share), is_surveyed ? lowest_skyline_ : 0.3f};
  }
  bool occluded(const Ray& ray) const { return mesh_.occluded(ray); }
  std::optional<Patch> bounce(const Ray& ray) const;

 private:
  Land land_;
  Daylight daylight_;
  Water water_;
  Horizon horizon_;
  std::optional<Surround> surround_;
  Mesh mesh_;
  Box bounds_;
  std::optional<Box> sea_;
  Normals normals_;
  float lowest_skyline_ = -1;
};

}  // namespace scarp
