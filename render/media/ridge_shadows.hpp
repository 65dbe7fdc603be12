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
  float clearance(const Vec3& point) const { return point.z - cell_at(point).blend_of(heights_); }

  /// Whether a point is so far within the shadow of a sun of that angular radius that no ray need test it.
  /// The margin allows for the map's coarseness, and for invented relief that lowers a ridge by 1.5% of the
  /// span.
  bool is_in_umbra(const Vec3& point, float sun_radius) const {
    constexpr float least_depth = 0.03f;
    const GridCell cell = cell_at(point);
    const float lowest =
        std::min({heights_(cell.column, cell.row), heights_(cell.column + 1, cell.row),
                  heights_(cell.column, cell.row + 1), heights_(cell.column + 1, cell.row + 1)});
    return point.z < lowest - least_depth - sun_radius * squeeze::reach / 2;
  }

 private:
  GridCell cell_at(const Vec3& point) const {
    const Vec2 place(point.x, point.y);
    return cell_at_share(heights_.size(),
                         {squeeze::share_of(-place.dot(bearing_)), squeeze::share_of(place.cross(bearing_))});
  }

  Vec2 bearing_;
  Grid<float> heights_;  ///< Each row runs away from the sun.
  float top_;
};

}  // namespace scarp
