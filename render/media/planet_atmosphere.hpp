// The air and the cloud around a planet, either of which may be missing.
#pragma once

#include <memory>

#include "scarp/render/media/cloud_shell.hpp"
#include "scarp/render/media/medium.hpp"
#include "scarp/render/settings.hpp"

namespace scarp {

class PlanetAtmosphere {
 public:
  /// `sun` is the direction toward it, and `irradiance` its strength above the air. The air is the Earth's,
  /// unless a `relief` of that many radii would stand out of it.
  PlanetAtmosphere(const SkySettings& sky, float relief, std::shared_ptr<const CloudShell> clouds,
                   const Vec3& sun, float irradiance);

  /// 0 where there is neither air nor cloud.
  float outer_radius() const;

  class Sightline {
   public:
    explicit Sightline(const PlanetAtmosphere& atmosphere) : atmosphere_(&atmosphere) {}

    void aim(const PrimaryRay& primary) {
      primary_ = primary;
      over_ground_ = over_space_ = std::nullopt;
    }

    /// All of a pixel's hits are taken to be as far as its first.
    const MediumSegment& before(float distance) {
      std::optional<MediumSegment>& known = distance < infinity ? over_ground_ : over_space_;
      if (!known) known = atmosphere_->along(primary_, distance);
      return *known;
    }

   private:
    const PlanetAtmosphere* atmosphere_;
    PrimaryRay primary_;
    std::optional<MediumSegment> over_ground_;
    std::optional<MediumSegment> over_space_;
  };

  Rgb sunlight(const Vec3& point) const;
  Rgb skylight(const Vec3& point) const;

 private:
  MediumSegment along(const PrimaryRay& primary, float distance) const;
  struct Cloud {
    MediumSegment segment;
    float on_air_below = 1;  ///< The share of the sunlight.
  };
  Cloud cloud_along(const Ray& ray) const;
  Rgb sunlight_through_air(const Vec3& point) const;

  std::optional<Atmosphere> air_;
  std::shared_ptr<const CloudShell> clouds_;
  Vec3 sun_;
  Rgb sunlight_;  ///< Above the air.
  Rgb uniform_sky_;
};

}  // namespace scarp
