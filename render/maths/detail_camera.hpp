// What is made for a camera need only be as fine as that camera can see.
#pragma once

#include "scarp/render/maths/camera.hpp"

namespace scarp {

struct DetailCamera {
  Camera camera;
  bool circles = false;  ///< It goes right round the z axis, and so sees every side.

  /// Where it comes nearest to a point.
  Vec3 eye_for(const Vec3& point) const {
    const Vec3& eye = camera.eye();
    if (!circles) return eye;
    const Vec2 aside = Vec2(point.x, point.y + 1e-9f).normalized() * Vec2(eye.x, eye.y).length();
    return {aside.x, aside.y, eye.z};
  }

  /// The width of a pixel at a point.
  float footprint_at(const Vec3& point) const { return camera.footprint((point - eye_for(point)).length()); }

  bool may_see(const Vec3& centre, float radius) const { return circles || camera.may_see(centre, radius); }

  bool operator==(const DetailCamera&) const = default;
};

}  // namespace scarp
