// The clear sky from one altitude, as a table.
#pragma once

#include "scarp/render/lights/atmosphere.hpp"

namespace scarp {

class SkyView {
 public:
  static constexpr int table_side = 64;

  /// `sun` is the direction toward it, and `above_the_air` its irradiance there. The sky reaches down to a
  /// horizon whose `dip` is a sine, and is stretched to do so if that is not the altitude's own.
  SkyView(const Atmosphere& air, const Vec3& sun, const Rgb& above_the_air, float metres_up, float dip);

  /// Without the sun's disc. Below the horizon it is the horizon's.
  Rgb radiance(const Vec3& direction) const;

  const Vec3& bearing() const { return bearing_; }  ///< The sun's.

  /// From 0 to 1 each way, finest toward the sun and the horizon.
  static Vec2 table_place(const Vec3& direction, const Vec3& bearing) {
    const float toward = (direction.x * bearing.x + direction.y * bearing.y) /
                         std::sqrt(squared(direction.x) + squared(direction.y) + 1e-12f);
    return {std::sqrt(saturated(0.5f - 0.5f * toward)), std::sqrt(saturated(direction.z))};
  }

  /// The other way, for a table whose lowest edge is `dip` below level.
  Vec3 direction_of(int column, int row, float dip = 0) const;

 private:
  Airlight airlight(const Vec3& direction) const;

  Vec3 sun_;
  Vec3 bearing_;
  float dip_;
  Grid<Airlight> airlights_;
  Rgb dust_before_sun_{0};
};

}  // namespace scarp
