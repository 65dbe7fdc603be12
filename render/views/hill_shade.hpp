// How maps are lit: by a rule of cartography, so that level ground keeps its colour.
#pragma once

#include "scarp/render/views/view.hpp"

namespace scarp {

class HillShade {
 public:
  HillShade(const ViewPlan& plan, const StyleEntry& style)
      : sun_(direction_at(plan.sun.azimuth, std::max(plan.sun.elevation, lowest_sun))),
        strength_(plan.shading),
        gain_(style.map_gain),
        grid_side_(std::clamp(static_cast<int>(std::ceil(std::sqrt(plan.samples) / 2)), 1, 8)) {}

  /// `normal` has x to the right of the map and y up it.
  Rgb operator()(const Rgb& albedo, const Vec3& normal) const {
    const float excess = std::max(normal.dot(sun_), 0.f) / sun_.z - 1;
    return albedo * (gain_ * (1 + strength_ * excess * (excess < 0 ? darkening : brightening)));
  }

  /// The same from traced light, where white and level ground in the open gives `level`.
  Rgb traced(const Rgb& albedo, const Rgb& radiance, const Rgb& level) const {
    constexpr Rgb faint(1e-9f);
    const Rgb excess = radiance / (level + faint) - albedo;
    // Under a low sun a slope that faces it is many times as bright as the plain, and would burn out.
    const float lead = std::max(luminance(excess), 0.f) / luminance(albedo + faint);
    return (albedo + excess * (strength_ / (1 + lead / most_lead))) * gain_;
  }

  /// Samples along each side of a pixel.
  int grid_side() const { return grid_side_; }

 private:
  static constexpr double lowest_sun = 10;  ///< Degrees.
  static constexpr float darkening = 0.85f;
  static constexpr float brightening = 0.6f;
  static constexpr float most_lead = 0.6f;

  Vec3 sun_;
  float strength_;
  float gain_;
  int grid_side_;
};

}  // namespace scarp
