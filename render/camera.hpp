#pragma once

#include <span>

#include "scarp/core/grid.hpp"
#include "scarp/render/maths.hpp"
#include "scarp/render/settings.hpp"

namespace scarp {

/// What a camera that is not placed by hand must show.
struct Subject {
  Vec3 centre{0};
  std::vector<Vec3> outline;  ///< Points to keep in the picture. If empty, the camera stands at `distance`.
  float distance = 0;
};

class Camera {
 public:
  Camera(const CameraSettings& settings, const Subject& subject, Size picture);

  /// Looks at the world's origin from along `frame.z`, with `frame.y` up, so that a ball just fits.
  Camera(const CameraSettings& settings, const Frame& frame, float radius, Size picture);

  /// The ray through a place in the picture, in pixels from its top left corner.
  Ray ray(const Vec2& pixel) const {
    const Vec3 aside =
        axes_.x * ((pixel.x - centre_.x) * pitch_) + axes_.y * ((centre_.y - pixel.y) * pitch_);
    if (orthographic_) return {eye_ + aside, -axes_.z};
    return {eye_, unit(aside - axes_.z)};
  }

  /// The width in the world of one pixel, at a distance from the camera.
  float footprint(float distance) const { return orthographic_ ? pitch_ : pitch_ * distance; }

  /// The direction in which the camera sees a point.
  Vec3 direction_to(const Vec3& point) const { return orthographic_ ? -axes_.z : unit(point - eye_); }

  const Vec3& eye() const { return eye_; }

  /// Raises the camera, still looking the same way, if it is lower than `height`.
  void keep_above(float height) { eye_.z = std::max(eye_.z, height); }

 private:
  Camera(const CameraSettings& settings, Size picture);
  /// The nearest place, looking along the axes, from which the whole outline shows.
  Vec3 fit(std::span<const Vec3> outline, const Vec3& centre) const;
  void stand_back(const Vec3& target, float distance, double zoom);

  Frame axes_;  ///< Right, up and back.
  Vec3 eye_{0};
  Vec2 centre_;
  float pitch_;  ///< Of pixels: in the world if orthographic, otherwise at distance 1.
  bool orthographic_;
};

}  // namespace scarp
