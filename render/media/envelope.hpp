// The air and the cloud around a planet, either of which may be missing.
#pragma once

#include <memory>

#include "scarp/render/media/cloud_shell.hpp"
#include "scarp/render/media/medium.hpp"
#include "scarp/render/settings.hpp"

namespace scarp {

class Envelope {
 public:
  /// `sun` is the direction toward it, and `irradiance` its strength above the air.
  Envelope(const SkySettings& sky, const Atmosphere::Recipe& air, std::shared_ptr<const CloudShell> clouds,
           const Vec3& sun, float irradiance);

  /// Version 1's air, which is deep and thin enough to hold its relief.
  static constexpr Atmosphere::Recipe classic_air{.haze = 0.5f, .stretch = 9, .mass = 0.42f};

  /// The Earth's, unless a relief of that many radii would stand out of it.
  static Atmosphere::Recipe true_air(float relief);

  /// 0 where there is neither air nor cloud.
  float outer_radius() const;

  class Sightline {
   public:
    explicit Sightline(const Envelope& envelope) : envelope_(&envelope) {}

    void aim(const Gaze& gaze) {
      gaze_ = gaze;
      over_ground_ = over_space_ = std::nullopt;
    }

    /// All of a pixel's hits are taken to be as far as its first.
    const Veil& before(float distance) {
      std::optional<Veil>& known = distance < infinity ? over_ground_ : over_space_;
      if (!known) known = envelope_->along(gaze_, distance);
      return *known;
    }

   private:
    const Envelope* envelope_;
    Gaze gaze_;
    std::optional<Veil> over_ground_;
    std::optional<Veil> over_space_;
  };

  Rgb sunlight(const Vec3& point) const;
  Rgb skylight(const Vec3& point) const;

 private:
  Veil along(const Gaze& gaze, float distance) const;
  Veil cloud_along(const Ray& ray) const;
  Rgb sunlight_through_air(const Vec3& point) const;

  std::optional<Atmosphere> air_;
  std::shared_ptr<const CloudShell> clouds_;
  Vec3 sun_;
  Rgb sunlight_;  ///< Above the air.
  Rgb uniform_sky_;
};

}  // namespace scarp
