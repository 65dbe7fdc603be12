// The soft shadow that a cut block casts on the page.
#pragma once

#include "scarp/render/shapes/solid.hpp"

namespace scarp {

/// Traced once on a coarse grid and smoothed, since noise would show on plain white.
class GroundShadow {
 public:
  /// The ground is level with the bottom of the solid.
  GroundShadow(const Solid& solid, const Vec3& sun);

  /// The share of light that is missing where a ray meets the ground.
  float darkness(const Ray& ray) const;

 private:
  Box area_;
  Grid<float> darkness_;
};

}  // namespace scarp
