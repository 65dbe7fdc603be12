// The air and the cloud around a planet, either of which may be missing.
#pragma once

#include <memory>

#include "scarp/render/media/clouds.hpp"
#include "scarp/render/media/medium.hpp"

namespace scarp {

class Envelope {
 public:
  /// `sun` is the direction toward it, and `irradiance` its strength above the air.
  Envelope(const SkySettings& sky, std::shared_ptr<const Clouds> clouds, const Vec3& sun, float irradiance);

  /// 0 where there is neither air nor cloud.
  float outer_radius() const;

  class Sightline {
   public:
    explicit Sightline(const Envelope& envelope) : envelope_(&envelope) {}

    void aim(const Gaze& gaze) {
      ray_ = gaze.ray;
      over_ground_ = over_space_ = std::nullopt;
    }

    /// All of a pixel's hits are taken to be as far as its first.
    const Veil& before(float distance) {
      std::optional<Veil>& known = distance < infinity ? over_ground_ : over_space_;
      if (!known) known = envelope_->along(ray_, distance);
      return *known;
    }

   private:
    const Envelope* envelope_;
    Ray ray_{Vec3(0), zenith};
    std::optional<Veil> over_ground_;
    std::optional<Veil> over_space_;
  };

  Rgb sunlight(const Vec3& point) const;
  Rgb skylight(const Vec3& point) const;

 private:
  Veil along(const Ray& ray, float distance) const;
  Veil cloud_along(const Ray& ray) const;
  Rgb sunlight_through_air(const Vec3& point) const;

  std::optional<Atmosphere> air_;
  std::shared_ptr<const Clouds> clouds_;
  Vec3 sun_;
  Rgb sunlight_;  ///< Above the air.
  Rgb uniform_sky_;
};

}  // namespace scarp
