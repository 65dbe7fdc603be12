// A globe's cloud layer, from iterated simplex.
#pragma once

#include "scarp/render/maths/sphere.hpp"
#include "scarp/render/settings.hpp"

namespace scarp {

class Clouds {
 public:
  explicit Clouds(const CloudSettings& settings, Size picture);

  /// From 0 to 1. It is above a quarter on `coverage` of the globe.
  float opacity(const Vec3& direction) const;

 private:
  Grid<float> field_;  ///< 0 at the clouds' edge, and of range 1.
};

}  // namespace scarp
