// Version 1's cloud on a globe: a flat layer, from iterated simplex.
#pragma once

#include "scarp/render/maths/sphere.hpp"
#include "scarp/render/media/cloud_shell.hpp"
#include "scarp/render/settings.hpp"

namespace scarp {

class ClassicClouds final : public CloudShell {
 public:
  ClassicClouds(const CloudSettings& settings, Size picture);

  float radius() const override { return 1.012f; }
  float opacity(const Vec3& direction) const override;
  float lit(const Vec3& direction, const Vec3& sun) const override;

 private:
  Grid<float> field_;  ///< 0 at the clouds' edge, and of range 1.
};

}  // namespace scarp
