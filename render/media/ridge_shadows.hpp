// The shadows that the ground casts in the air: for each place, the height below which the sun is hidden.
#pragma once

#include "scarp/render/maths/squeeze.hpp"
#include "scarp/render/shapes/solid.hpp"

namespace scarp {

class RidgeShadows {
 public:
  /// `sun` is the direction toward it.
  RidgeShadows(const Solid& solid, const Vec3& sun);

  /// No shadow is higher.
  float top() const { return top_; }

  /// How far a point is above the shadow; negative within it. Beyond the map, the shadows at its edge go on.
  float clearance(const Vec3& point) const {
    const Vec2 place(point.x, point.y);
    return point.z - lookup(heights_, squeeze::share_of(-place.dot(bearing_)),
                            squeeze::share_of(place.cross(bearing_)));
  }

 private:
  Vec2 bearing_;
  Grid<float> heights_;  ///< Each row runs away from the sun.
  float top_;
};

}  // namespace scarp
