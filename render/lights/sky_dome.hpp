// The light that reaches a surface along a ray that hits nothing: sky above, and lit ground below.
#pragma once

#include <vector>

#include "scarp/render/lights/sky_view.hpp"

namespace scarp {

class SkyDome {
 public:
  /// The same in every direction.
  explicit SkyDome(const Rgb& radiance) : radiances_(1, radiance) {}

  SkyDome(const SkyView& view, const Rgb& below) : radiances_(1, below), bearing_(view.bearing()) {
    for (int cell = 0; cell < side * side; ++cell)
      radiances_.push_back(view.radiance(view.direction_of(cell % side, cell / side)));
  }

  bool is_even() const { return radiances_.size() == 1; }

  /// Not for an even dome, whose one cell is 0. It has no branch, so that a loop of these is vectorised.
  int cell_of(const Vec3& direction) const {
    const Vec2 place = SkyView::table_place(direction, bearing_) * (side - 0.01f);
    const int above = 1 + static_cast<int>(place.x) + side * static_cast<int>(place.y);
    return direction.z < 0 ? 0 : above;
  }

  const Rgb& operator[](int cell) const { return radiances_[cell]; }

 private:
  static constexpr int side = SkyView::table_side;

  std::vector<Rgb> radiances_;
  Vec3 bearing_{0};
};

/// What lies between one point and the dome, such as cloud that is spread evenly over it.
struct Overcast {
  float transmittance = 1;
  Rgb glow{0};

  Rgb over(const Rgb& clear) const { return clear * transmittance + glow; }
};

}  // namespace scarp
