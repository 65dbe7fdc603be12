// The planet's curve, for one eye. Ground at a range r lies r²/2R lower. The world itself stays level, and
// the eye's rays rise by that much instead, in a few straight chords.
#pragma once

#include "scarp/render/maths/vectors.hpp"

namespace scarp {

class Curvature {
 public:
  /// A flat world.
  Curvature() = default;

  /// For an eye at a `height` over the sea, on a planet of some `radius`, where a pixel spans `pitch`
  /// radians.
  Curvature(float radius, float height, float pitch) : bend_(0.5f / radius) {
    // Radians. With ends at the squares of whole numbers, every chord strays from its arc by the same angle.
    constexpr float least_error = 2.5e-4f;
    constexpr float most_chords_to_horizon = 12;
    const float horizon = std::sqrt(std::max(height, 0.f) / bend_);
    first_ = std::max(std::max(least_error, pitch / 2) / bend_, horizon / squared(most_chords_to_horizon));
    // One ends at the horizon, which is then exact.
    if (horizon > first_) first_ = horizon / squared(std::ceil(std::sqrt(horizon / first_)));
    dip_ = std::sin(std::atan(2 * bend_ * horizon));
  }

  bool is_flat() const { return bend_ == 0; }

  /// The sine of the horizon's angle below level.
  float dip() const { return dip_; }

  /// How far a ray has risen, for the square of the distance along it.
  float bend_of(const Vec3& direction) const { return bend_ * (1 - squared(direction.z)); }

  /// Where the eye sees a point that is `sight` from it.
  Vec3 lowered(const Vec3& sight) const {
    if (is_flat()) return sight;
    const float range = Vec2(sight.x, sight.y).length();
    const auto [from, to] = ranges(static_cast<int>(std::sqrt(range / first_)));
    return sight - zenith * (bend_ * (range * (from + to) - from * to));
  }

  /// `line` is drawn back to under the eye, so that a distance along it is one from there.
  struct Chord {
    Ray line;
    Span span;
  };

  /// Not for a flat world.
  Chord chord(const Ray& sight, int index) const {
    const auto [from, to] = ranges(index);
    const float level = Vec2(sight.direction.x, sight.direction.y).length() + 1e-12f;
    const Vec3 way = sight.direction + zenith * (bend_ * (from + to) * level);
    const float length = std::sqrt(way.length2());
    return {{sight.origin - zenith * (bend_ * from * to), way / length},
            {from * length / level, to * length / level}};
  }

  bool operator==(const Curvature&) const = default;

 private:
  Span ranges(int index) const {
    return {first_ * squared(static_cast<float>(index)), first_ * squared(static_cast<float>(index + 1))};
  }

  float bend_ = 0;   ///< 1/2R.
  float first_ = 0;  ///< The range at which the first chord ends.
  float dip_ = 0;
};

}  // namespace scarp
