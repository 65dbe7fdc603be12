// How maps are lit: by a rule of cartography rather than by rays, so that level ground keeps its colour.
#pragma once

#include "scarp/render/views/view.hpp"

namespace scarp {

class HillShade {
 public:
  explicit HillShade(const Scene& scene)
      : sun_(direction_at(scene.sun.azimuth, std::max(scene.sun.elevation, 10.0))),
        strength_(scene.surface.style == Style::mask ? 0 : static_cast<float>(scene.view.shading)),
        gain_(scene.surface.style == Style::natural ? 1.6f : 1),
        grid_side_(std::clamp(static_cast<int>(std::ceil(std::sqrt(scene.image.samples) / 2)), 1, 8)) {}

  /// `normal` has x to the right of the map and y up it.
  Rgb operator()(const Rgb& albedo, const Vec3& normal) const {
    const float excess = std::max(normal.dot(sun_), 0.f) / sun_.z - 1;
    return albedo * (gain_ * (1 + strength_ * excess * (excess < 0 ? 0.85f : 0.6f)));
  }

  /// Samples along each side of a pixel.
  int grid_side() const { return grid_side_; }

 private:
  Vec3 sun_;
  float strength_;
  float gain_;  ///< Real ground is darker than a page should be.
  int grid_side_;
};

}  // namespace scarp
