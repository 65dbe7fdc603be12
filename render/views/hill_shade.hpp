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
        grid_side_(std::clamp(static_cast<int>(std::ceil(std::sqrt(plan.samples) / 2)), 1, 8)) {
    if (!plan.is_multidirectional) return;
    for (const double turn : {-90, -45, 0, 45})
      suns_.push_back(direction_at(plan.sun.azimuth + turn, std::max(plan.sun.elevation, lowest_sun)));
  }

  /// `normal` has x to the right of the map and y up it.
  Rgb operator()(const Rgb& albedo, const Vec3& normal) const {
    const float excess = lit(normal) / sun_.z - 1;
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
  /// Each of several suns counts by the squared cosine of its angle to the slope's line, as in gdaldem.
  float lit(const Vec3& normal) const {
    float light = 0;
    float weights = 0;
    for (const Vec3& sun : suns_) {
      const float along = normal.x * sun.x + normal.y * sun.y;
      light += along * along * std::max(normal.dot(sun), 0.f);
      weights += along * along;
    }
    return weights > faint_weight ? light / weights : std::max(normal.dot(sun_), 0.f);
  }

  static constexpr float faint_weight = 1e-20f;
  static constexpr double lowest_sun = 10;  ///< Degrees.
  static constexpr float darkening = 0.85f;
  static constexpr float brightening = 0.6f;
  static constexpr float most_lead = 0.6f;

  Vec3 sun_;
  std::vector<Vec3> suns_;  ///< Empty unless it is multidirectional.
  float strength_;
  float gain_;
  int grid_side_;
};

}  // namespace scarp
