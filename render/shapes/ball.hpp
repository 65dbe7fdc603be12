// A spherical terrain as a surface in the world. The sea, or else the lowest land, is at radius 1.
#pragma once

#include <memory>

#include "scarp/render/maths/sphere.hpp"
#include "scarp/render/shapes/mesh.hpp"

namespace scarp {

class Ball {
 public:
  /// Heights of `floor` and below lie at radius 1.
  Ball(std::shared_ptr<const Terrain> terrain, float floor, double radii_per_height)
      : terrain_(std::move(terrain)), floor_(floor), radii_per_height_(radii_per_height) {}

  /// In the terrain's own units; NaN over a hole.
  float height(const Spot& spot) const { return spot.on(terrain_->heights); }

  float radius_at(float height) const {
    // In this order, a hole's NaN gives way to 0.
    return 1 + static_cast<float>(std::max(0.0, height - static_cast<double>(floor_)) * radii_per_height_);
  }
  float radius(const Vec3& direction) const { return radius_at(height(Spot(direction))); }

  Size size() const { return terrain_->heights.size(); }
  double radii_per_height() const { return radii_per_height_; }

  /// The angle between neighbouring samples.
  float spacing() const { return pi / static_cast<float>(terrain_->heights.height()); }

  /// The rise over a radian of the heights times `scale`, where none is taken to be below `least`.
  Vec3 gradient(const Vec3& direction, const Spot& spot, float least, double scale) const;

  bool operator==(const Ball&) const = default;

 private:
  std::shared_ptr<const Terrain> terrain_;
  float floor_;
  double radii_per_height_;
};

/// A cube's six faces blown out to a ball, so that it has no pole to pinch. Neighbouring faces compute their
/// shared edge from the same numbers, so it has no seam.
class BallMesh {
 public:
  /// With `cells` along each side of a face.
  BallMesh(const Ball& ball, int cells);

  const Mesh& mesh() const { return mesh_; }
  float facet_width() const { return facet_width_; }

 private:
  std::vector<Sheet> faces_;
  Mesh mesh_;
  float facet_width_;
};

}  // namespace scarp
