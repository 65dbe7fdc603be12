// A planet as the integrator meets it: a displaced ball in sunlight, inside its air and cloud.
#pragma once

#include <memory>
#include <optional>
#include <span>

#include "scarp/render/lights/daylight.hpp"
#include "scarp/render/maths/camera.hpp"
#include "scarp/render/media/envelope.hpp"
#include "scarp/render/world/planet.hpp"
#include "scarp/render/world/sight.hpp"

namespace scarp {

/// A `TracedWorld`.
class Globe {
 public:
  /// Its relief is so low that nearly every bounce reaches the sky.
  static constexpr float least_effort = 0.5f;
  static constexpr float most_effort = 0.5f;

  Globe(std::shared_ptr<const Planet> planet, std::shared_ptr<const BallMesh> mesh, const SunDisc& sun,
        Envelope envelope)
      : planet_(std::move(planet)), mesh_(std::move(mesh)), sun_(sun), envelope_(std::move(envelope)) {}

  const Planet& planet() const { return *planet_; }
  const Coat& coat() const { return planet_->coat(); }
  const Mesh& mesh() const { return mesh_->mesh(); }
  const Envelope& air() const { return envelope_; }

  /// Empty in space, and over a hole.
  std::optional<Sight> see(const Ray& ray, const std::optional<Hit>& hit, const Beam& beam) const;

  struct Skyline {
    Vec3 up;

    float clearance(const Vec3& direction) const { return direction.dot(up); }
  };

  const SunDisc& sun() const { return sun_; }
  Rgb ambient(const LitPoint& point, const Vec3& /*direction*/) const {
    return envelope_.skylight(point.origin);
  }
  Rgb sky(const LitPoint& point, const Vec3& direction) const { return ambient(point, direction); }
  static Vec3 up(const LitPoint& point) { return unit(point.origin); }
  static Skyline skyline(const LitPoint& point) { return {up(point)}; }

  void trace(std::span<Probe> probes) const;
  LitPoint bounce(const Ray& ray, const Hit& hit) const;

 private:
  std::shared_ptr<const Planet> planet_;
  std::shared_ptr<const BallMesh> mesh_;
  SunDisc sun_;
  Envelope envelope_;
};

}  // namespace scarp
