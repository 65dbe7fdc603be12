// Vectors, colours and the small functions that all of the renderer uses.
#pragma once

#include <Imath/ImathVec.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numbers>
#include <optional>

#include "scarp/core/colour.hpp"
#include "scarp/core/grid.hpp"

namespace scarp {

// Imath leaves these uninitialised by default: always give a value.
using Vec2 = Imath::V2f;
using Vec3 = Imath::V3f;
using Rgb = Imath::V3f;  ///< Linear light with sRGB primaries.

/// The golden angle as a share of a turn. Its multiples spread evenly round a circle.
inline constexpr float golden_turn = 0.381966f;

inline constexpr float pi = std::numbers::pi_v<float>;
inline constexpr float infinity = std::numeric_limits<float>::infinity();
inline constexpr Vec3 zenith(0, 0, 1);

constexpr float radians(double degrees) { return static_cast<float>(degrees * std::numbers::pi / 180); }
constexpr float squared(float x) { return x * x; }
constexpr float saturated(float x) { return std::min(std::max(x, 0.f), 1.f); }

/// Rises smoothly from 0 at `from` to 1 at `to`, which may be the smaller.
constexpr float smoothstep(float from, float to, float x) {
  const float t = saturated((x - from) / (to - from));
  return t * t * (3 - 2 * t);
}

template <class T>
constexpr T blend(const T& from, const T& to, float share) {
  return from + (to - from) * share;
}

/// Imath's `normalized` guards against underflow and divides three times; this is in every inner loop.
inline Vec3 unit(const Vec3& v) { return v * (1 / std::sqrt(v.length2())); }

/// Anticlockwise by the angle of `by`, and scaled by its length.
inline Vec2 turned_in_plan(const Vec2& way, const Vec2& by) { return by * way.x + Vec2(-by.y, by.x) * way.y; }

/// The cell of a unit lattice that holds a place.
inline Imath::V3i cell_at(const Vec3& place) {
  return Imath::V3i(Vec3(std::floor(place.x), std::floor(place.y), std::floor(place.z)));
}

inline Vec3 to_vec3(const std::array<double, 3>& v) { return Vec3(Imath::V3d(v[0], v[1], v[2])); }

inline std::array<double, 3> to_array(const Vec3& v) { return {v.x, v.y, v.z}; }

inline Vec2 to_vec2(Size size) { return Vec2(Imath::V2i(size.width, size.height)); }

/// The unit vector at an azimuth clockwise from north and an elevation, both in degrees.
inline Vec3 direction_at(double azimuth, double elevation) {
  const float level = std::cos(radians(elevation));
  return {level * std::sin(radians(azimuth)), level * std::cos(radians(azimuth)),
          std::sin(radians(elevation))};
}

/// Three axes at right angles.
struct Frame {
  Vec3 x{1, 0, 0};
  Vec3 y{0, 1, 0};
  Vec3 z{0, 0, 1};

  /// A frame that turns smoothly with its unit z axis (Duff et al., 2017).
  static Frame around(const Vec3& z) {
    const float sign = std::copysign(1.f, z.z);
    const float a = -1 / (sign + z.z);
    const float b = z.x * z.y * a;
    return {{1 + sign * z.x * z.x * a, sign * b, -sign * z.x}, {b, sign + z.y * z.y * a, -z.y}, z};
  }

  Vec3 to_world(const Vec3& local) const { return x * local.x + y * local.y + z * local.z; }
  bool operator==(const Frame&) const = default;
};

struct Ray {
  Vec3 origin;
  Vec3 direction;  ///< Of unit length.

  Vec3 at(float distance) const { return origin + direction * distance; }
};

/// One value for each of the rays that are traced together. They follow nearly the same path, and share much
/// of the work.
inline constexpr int packet_size = 64;
template <class T>
using Packet = std::array<std::optional<T>, packet_size>;

/// A stretch of a ray. It is empty when `enter` is not below `leave`.
struct Span {
  float enter = 0;
  float leave = 0;

  bool empty() const { return !(enter < leave); }
  constexpr Span reversed() const { return {leave, enter}; }
};

constexpr float smoothstep(Span span, float x) { return smoothstep(span.enter, span.leave, x); }
constexpr float blend(Span span, float share) { return blend(span.enter, span.leave, share); }

struct Box {
  Vec3 min{0};
  Vec3 max{0};

  Vec3 centre() const { return (min + max) / 2; }
  Vec3 corner(int index) const {
    return {(index & 1 ? max : min).x, (index & 2 ? max : min).y, (index & 4 ? max : min).z};
  }
  void include(const Vec3& point) {
    min = {std::min(min.x, point.x), std::min(min.y, point.y), std::min(min.z, point.z)};
    max = {std::max(max.x, point.x), std::max(max.y, point.y), std::max(max.z, point.z)};
  }
  Box grown(float margin) const { return {min - Vec3(margin), max + Vec3(margin)}; }

  /// The part of the ray, from its origin on, that is inside.
  Span clip(const Ray& ray) const {
    Span span{0, infinity};
    for (int axis = 0; axis < 3; ++axis) {
      const float inverse = 1 / ray.direction[axis];
      const float a = (min[axis] - ray.origin[axis]) * inverse;
      const float b = (max[axis] - ray.origin[axis]) * inverse;
      span = {std::max(span.enter, std::min(a, b)), std::min(span.leave, std::max(a, b))};
    }
    return span;
  }
};

/// The part of the ray, from its origin on, that is inside a ball about the world's origin.
inline Span clip_to_ball(const Ray& ray, float radius) {
  const float nearest = -ray.origin.dot(ray.direction);
  const float half_chord = std::sqrt(std::max(squared(radius) - ray.at(nearest).length2(), 0.f));
  return {std::max(nearest - half_chord, 0.f), nearest + half_chord};
}

inline Rgb linear(Colour colour) {
  return {srgb_to_linear(colour.red / 255.f), srgb_to_linear(colour.green / 255.f),
          srgb_to_linear(colour.blue / 255.f)};
}

inline float luminance(const Rgb& colour) { return colour.dot({0.2126f, 0.7152f, 0.0722f}); }
inline float brightest(const Rgb& colour) { return std::max({colour.x, colour.y, colour.z}); }

/// The share of light that is left after an optical depth.
inline Rgb transmitted(const Rgb& depth) {
  return {std::exp(-depth.x), std::exp(-depth.y), std::exp(-depth.z)};
}

inline Colour encoded(const Rgb& light) {
  const auto level = [](float part) {
    return static_cast<std::uint8_t>(std::lround(255 * linear_to_srgb(saturated(part))));
  };
  return {level(light.x), level(light.y), level(light.z)};
}

}  // namespace scarp
