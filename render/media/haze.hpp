// The air over a plane: of one density, and glowing as the sky does at the horizon. It casts no shadow.
#pragma once

#include "scarp/render/lights/daylight.hpp"
#include "scarp/render/media/medium.hpp"

namespace scarp {

class Haze {
 public:
  Haze(const Daylight& light, float metres_per_unit)
      : daylight_(light), extinction_(light.extinction() * metres_per_unit) {}

  struct Sightline {
    Rgb extinction;  ///< Per unit of length.
    Rgb airlight;    ///< What an endless level path shows.
    float begins;

    Veil before(float distance) const {
      // The sky has its own air in it already.
      if (extinction.y == 0 || distance == infinity) return {};
      const Rgb through = transmitted(extinction * std::max(distance - begins, 0.f));
      return {through, airlight * (Rgb(1) - through)};
    }
  };

  Sightline sightline(const Ray& ray, float begins) const {
    return {extinction_, daylight_.sky({ray.direction.x, ray.direction.y, std::max(ray.direction.z, 0.f)}),
            begins};
  }

  const Rgb& sunlight(const Vec3& /*point*/) const { return daylight_.sun_irradiance(); }
  Rgb skylight(const Vec3& /*point*/) const { return daylight_.sky_irradiance() / pi; }

 private:
  const Daylight& daylight_;
  Rgb extinction_;
};

}  // namespace scarp
