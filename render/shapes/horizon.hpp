// How high the skyline stands from each part of a relief. It only steers where rays are spent, so an
// error in it adds noise and never bias.
#pragma once

#include "scarp/render/shapes/height_field.hpp"

namespace scarp {

/// The skyline seen from one place.
struct Skyline {
  static constexpr float full_scale = 127;
  static constexpr std::uint32_t nadirs = 0x81818181;

  /// The sine of its elevation. It has no branch or table, so that a loop of these is vectorised.
  float sine_toward(const Vec3& direction) const {
    // Eighths of a turn anticlockwise from east, linear in x / (|x| + |y|) rather than in angle.
    const float east = direction.x / (std::abs(direction.x) + std::abs(direction.y) + 1e-20f);
    const float eighths = 4 - std::copysign(2 + 2 * east, direction.y);
    const int sector = static_cast<int>(eighths);
    const auto sine = [north = northern, south = southern](int index) {
      return static_cast<float>(static_cast<int>((index & 4 ? south : north) << (24 - 8 * (index & 3))) >>
                                24);
    };
    const float surveyed = blend(sine(sector), sine(sector + 1), eighths - static_cast<float>(sector));
    return std::max(surveyed * (1 / full_scale), lowest);
  }

  /// Eight signed bytes, each a sine times `full_scale`, anticlockwise from east.
  std::uint32_t northern = nadirs;
  std::uint32_t southern = nadirs;
  float lowest = 0;  ///< It allows for what the survey leaves out.
};

class Horizon {
 public:
  /// Surveys a grid of at most `max_side` samples a side.
  Horizon(const HeightField& relief, int max_side);

  Skyline at(const Vec2& share, float lowest) const {
    const auto nearest = [](float along, int side) {
      // NOLINTNEXTLINE(bugprone-incorrect-roundings): it is never negative.
      return static_cast<int>(saturated(along) * static_cast<float>(side - 1) + 0.5f);
    };
    const auto [northern, southern] =
        sines_(nearest(share.x, sines_.width()), nearest(share.y, sines_.height()));
    return {northern, southern, lowest};
  }

 private:
  Grid<std::array<std::uint32_t, 2>> sines_;
};

}  // namespace scarp
