#include "scarp/render/maths/camera.hpp"

namespace scarp {
namespace {

constexpr float filled_share = 0.95f;

/// Right, up and back for a view along `forward`. Straight down, the bearing decides what is up.
Frame axes_looking(const Vec3& forward, double azimuth) {
  const Vec3 level = forward.cross(zenith);
  const Vec3 right = level.length2() > 1e-10f ? unit(level) : direction_at(azimuth - 90, 0);
  return {right, right.cross(forward), -forward};
}

}  // namespace

bool looks_level(const CameraSettings& settings) {
  constexpr double steepest = 15;  // Degrees down.
  if (settings.orthographic) return false;
  if (!settings.position) return settings.elevation <= steepest;
  const Vec3 sight = to_vec3(settings.look_at.value_or(std::array{0., 0., 0.})) - to_vec3(*settings.position);
  return -sight.z <= std::sin(radians(steepest)) * sight.length();
}

Camera::Camera(const CameraSettings& settings, Size picture)
    : centre_(static_cast<float>(picture.width) / 2, static_cast<float>(picture.height) / 2),
      pitch_(std::tan(radians(settings.fov) / 2) / centre_.y),
      orthographic_(settings.orthographic) {}

Camera::Camera(const CameraSettings& settings, const FramingTarget& framing, Size picture)
    : Camera(settings, picture) {
  Vec3 target = settings.look_at ? to_vec3(*settings.look_at) : framing.centre;
  if (settings.position) {
    const Vec3 sight = target - to_vec3(*settings.position);
    if (sight.length2() < 1e-12f) refuse("camera.position is the point that the camera looks at");
    axes_ = axes_looking(unit(sight), 180);
    stand_back(target, sight.length(), settings.zoom);
    return;
  }
  axes_ = axes_looking(-direction_at(settings.azimuth, settings.elevation), settings.azimuth);
  float distance = framing.distance;
  if (!framing.outline.empty()) {
    const Vec3 fitted = fit(framing.outline, framing.centre);
    if (!settings.look_at) target = fitted + axes_.z * axes_.z.dot(framing.centre - fitted);
    distance = axes_.z.dot(fitted - framing.centre);
  }
  stand_back(target, distance, settings.zoom);
}

Camera::Camera(const CameraSettings& settings, const Frame& frame, float radius, Size picture)
    : Camera(settings, picture) {
  axes_ = frame;
  const float reach = pitch_ * std::min(centre_.x, centre_.y) * filled_share;
  stand_back(Vec3(0), radius / (orthographic_ ? reach : std::sin(std::atan(reach))), settings.zoom);
}

Vec3 Camera::fit(std::span<const Vec3> outline, const Vec3& centre) const {
  // Across the picture and then up it, slide the two sides of the view in until each touches a point.
  Vec3 eye(0, 0, -infinity);
  for (const int axis : {0, 1}) {
    const float reach = pitch_ * centre_[axis] * filled_share;
    float high = -infinity;
    float low = infinity;
    for (const Vec3& point : outline) {
      const float aside = (point - centre).dot(axis == 0 ? axes_.x : axes_.y);
      const float narrowing = orthographic_ ? 0 : reach * (point - centre).dot(axes_.z);
      high = std::max(high, aside + narrowing);
      low = std::min(low, aside - narrowing);
    }
    eye[axis] = (high + low) / 2;
    eye.z = std::max(eye.z, (high - low) / (2 * reach));
  }
  return centre + axes_.to_world(eye);
}

void Camera::keep_above(float height) {
  const float shortfall = std::max(height - ray(centre_ * 2).origin.z, 0.f);
  eye_ += (orthographic_ ? axes_.z / axes_.z.z : zenith) * shortfall;
  if (!orthographic_) target_.z += shortfall;
}

void Camera::turn_to(const Vec3& target) {
  axes_ = axes_looking(unit(target - eye_), 180);
  target_ = target;
}

void Camera::stand_back(const Vec3& target, float distance, double zoom) {
  pitch_ /= static_cast<float>(zoom);
  if (orthographic_) {
    pitch_ *= distance;
    distance = std::max(distance, 4.f);  // Parallel rays must start outside the terrain.
  }
  target_ = target;
  eye_ = target + axes_.z * distance;
}

}  // namespace scarp
