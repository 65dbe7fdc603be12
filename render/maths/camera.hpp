#pragma once

#include <span>

#include "scarp/core/grid.hpp"
#include "scarp/render/maths/curvature.hpp"
#include "scarp/render/settings.hpp"

namespace scarp {

/// How far along each axis a camera or its target may be from the origin. Rays lose their precision beyond.
inline constexpr double max_camera_offset = 100;

/// What a camera that is not placed by hand must show.
struct FramingTarget {
  Vec3 centre{0};
  std::vector<Vec3> outline;  ///< Points to keep in the picture. If empty, the camera stands at `distance`.
  float distance = 0;
};

/// Whether it looks out across the land, and so has sky in its picture.
bool looks_level(const CameraSettings& settings);

/// The rays of one pixel.
struct RayCone {
  float width = 0;
  float spread = 0;

  /// The width in the world of the pixel, at a distance along it.
  float footprint(float distance) const { return width + spread * distance; }
};

class Camera {
 public:
  Camera(const CameraSettings& settings, const FramingTarget& framing, Size picture);

  /// Looks at the world's origin from along `frame.z`, with `frame.y` up, so that a ball just fits.
  Camera(const CameraSettings& settings, const Frame& frame, float radius, Size picture);

  /// The ray through a place in the picture, in pixels from its top left corner.
  Ray ray(const Vec2& pixel) const {
    const Vec3 aside =
        axes_.x * ((pixel.x - centre_.x) * pitch_) + axes_.y * ((centre_.y - pixel.y) * pitch_);
    if (orthographic_) return {eye_ + aside, -axes_.z};
    return {eye_, unit(aside - axes_.z)};
  }

  /// Where a point is in the picture, or beyond its edges. Empty if it is behind the camera.
  std::optional<Vec2> place_of(const Vec3& point) const {
    const Vec3 sight = curvature_.lowered(point - eye_);
    const float ahead = -sight.dot(axes_.z);
    if (ahead < 1e-4f) return std::nullopt;
    return centre_ + Vec2(sight.dot(axes_.x), -sight.dot(axes_.y)) / footprint(ahead);
  }

  /// Whether any of a ball may be in the picture.
  bool may_see(const Vec3& centre, float radius) const {
    const Vec3 sight = curvature_.lowered(centre - eye_);
    const float ahead = -sight.dot(axes_.z) + radius;
    const Vec2 reach = centre_ * footprint(ahead) + Vec2(radius);
    return ahead > 0 && std::abs(sight.dot(axes_.x)) < reach.x && std::abs(sight.dot(axes_.y)) < reach.y;
  }

  /// The straight ray that meets a point.
  Ray ray_to(const Vec3& point) const {
    if (orthographic_) return {point - axes_.z * (point - eye_).dot(axes_.z), -axes_.z};
    return {eye_, unit(point - eye_)};
  }

  float pixel_count() const { return 4 * centre_.x * centre_.y; }

  RayCone cone() const { return orthographic_ ? RayCone{.width = pitch_} : RayCone{.spread = pitch_}; }
  float footprint(float distance) const { return cone().footprint(distance); }

  const Vec3& eye() const { return eye_; }
  const Vec3& right() const { return axes_.x; }
  Vec3 forward() const { return -axes_.z; }

  /// The point at the centre of the picture that the camera was set up by.
  const Vec3& target() const { return target_; }

  /// Makes every ray start above `height`, still looking the same way. An orthographic camera, which must be
  /// looking down, backs away; another rises.
  void keep_above(float height);

  /// Looks at a point from where it stands.
  void turn_to(const Vec3& target);

  /// Puts it over a planet of that radius, whose sea is at z = `shore`. It must be in perspective.
  void curve_over(float radius, float shore) { curvature_ = {radius, eye_.z - shore, pitch_}; }
  const Curvature& curvature() const { return curvature_; }

  bool operator==(const Camera&) const = default;

 private:
  Camera(const CameraSettings& settings, Size picture);
  /// The nearest place, looking along the axes, from which the whole outline shows.
  Vec3 fit(std::span<const Vec3> outline, const Vec3& centre) const;
  void stand_back(const Vec3& target, float distance, double zoom);

  Frame axes_;  ///< Right, up and back.
  Vec3 eye_{0};
  Vec3 target_{0};
  Vec2 centre_;
  float pitch_;  ///< Of pixels: in the world if orthographic, otherwise at distance 1.
  bool orthographic_;
  Curvature curvature_;
};

}  // namespace scarp
