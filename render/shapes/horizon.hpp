// How high the skyline stands from each part of a relief. It only steers where rays are spent, so an
// error in it adds noise and never bias.
#pragma once

#include "scarp/render/shapes/height_field.hpp"

namespace scarp {

class Horizon {
 public:
  /// Surveys a grid of at most `max_side` samples a side.
  Horizon(const HeightField& relief, int max_side);

  /// The skyline seen from one place.
  class Skyline {
   public:
    /// The sine of a direction's elevation, less the skyline's that way. Negative means blocked.
    float clearance(const Vec3& direction) const {
      // Eighths of a turn anticlockwise from east, linear in x / (|x| + |y|) rather than in angle.
      const float east = direction.x / (std::abs(direction.x) + std::abs(direction.y) + 1e-20f);
      const float eighths = 4 - std::copysign(2 + 2 * east, direction.y);
      const int sector = static_cast<int>(eighths);
      const auto sine = [&](int index) { return static_cast<float>(sines_[index & 7]); };
      return direction.z -
             blend(sine(sector), sine(sector + 1), eighths - static_cast<float>(sector)) * (1 / full_scale);
    }

   private:
    friend class Horizon;
    static constexpr float full_scale = 127;
    std::array<std::int8_t, 8> sines_{};
  };

  const Skyline& at(const Vec2& share) const {
    const auto nearest = [](float along, int side) {
      // NOLINTNEXTLINE(bugprone-incorrect-roundings): it is never negative.
      return static_cast<int>(saturated(along) * static_cast<float>(side - 1) + 0.5f);
    };
    return skylines_(nearest(share.x, skylines_.width()), nearest(share.y, skylines_.height()));
  }

 private:
  Grid<Skyline> skylines_;
};

}  // namespace scarp
