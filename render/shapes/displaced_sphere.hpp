// A spherical terrain as a surface in the world. The sea, or else the lowest land, is at radius 1.
#pragma once

#include <memory>

#include "scarp/render/maths/sphere.hpp"
#include "scarp/render/shapes/mesh.hpp"

namespace scarp {

class DisplacedSphere {
 public:
  /// Heights of `floor` and below lie at radius 1. A planar terrain has a place on a planet, and lies there.
  DisplacedSphere(std::shared_ptr<const Terrain> terrain, float floor, double radii_per_height);

  /// From (0, 0) at the raster's north-west corner to (1, 1) at its south-east. Empty beyond a region.
  std::optional<Vec2> share(const SphericalUv& uv) const { return region_ ? regional_share(uv) : uv.share(); }

  /// In the terrain's own units; NaN over a hole, and beyond a region.
  float height(const SphericalUv& uv) const {
    return region_ ? regional_height(uv) : uv.on(terrain_->heights);
  }

  std::optional<Vec3> direction_of(Point sample) const;
  std::optional<Point> sample_of(const Vec3& direction) const;

  float radius_at(float height) const {
    // In this order, a hole's NaN gives way to 0.
    return 1 + static_cast<float>(std::max(0.0, height - static_cast<double>(floor_)) * radii_per_height_);
  }
  float radius(const Vec3& direction) const { return radius_at(height(SphericalUv(direction))); }

  double radii_per_height() const { return radii_per_height_; }

  /// The angle between neighbouring samples.
  float spacing() const { return spacing_; }

  /// The angle that the raster spans from west to east.
  float width() const { return spacing_ * static_cast<float>(terrain_->heights.width()); }

  /// The rise over a radian of the heights times `scale`, where none is taken to be below `least`.
  Vec3 gradient(const Vec3& direction, const SphericalUv& uv, float least, double scale) const;

  bool operator==(const DisplacedSphere& other) const {
    return terrain_ == other.terrain_ && floor_ == other.floor_ &&
           radii_per_height_ == other.radii_per_height_;
  }

 private:
  struct Region;

  std::optional<Vec2> regional_share(const SphericalUv& uv) const;
  float regional_height(const SphericalUv& uv) const;

  std::shared_ptr<const Terrain> terrain_;
  float floor_;
  double radii_per_height_;
  float spacing_;
  std::shared_ptr<const Region> region_;  ///< Null for a whole sphere.
};

/// The angle between neighbouring rows of a sphere, or of a region of one.
double row_angle(const Terrain& terrain);

/// The planet's radius in the unit of its heights, if its cells have a size.
std::optional<double> planet_radius(const Terrain& terrain);

/// A cube's six faces blown out to a ball, so that it has no pole to pinch. Neighbouring faces compute their
/// shared edge from the same numbers, so it has no seam.
class SphereMesh {
 public:
  /// With `cells` along each side of a face.
  SphereMesh(const DisplacedSphere& sphere, int cells);

  const Mesh& mesh() const { return mesh_; }
  float facet_width() const { return facet_width_; }

 private:
  std::vector<PointGrid> faces_;
  Mesh mesh_;
  float facet_width_;
};

}  // namespace scarp
