// One model of the air gives the sky, the sun's colour, the haze over a landscape and a globe's limb:
// Rayleigh scattering, aerosols and ozone around a ball, scattered once exactly and many times by a fill
// term. The coefficients are the Earth's (Bruneton and Neyret, 2008).
#pragma once

#include "scarp/core/grid.hpp"
#include "scarp/render/maths/vectors.hpp"

namespace scarp {

/// What the air does along a stretch of a ray.
struct Veil {
  Rgb transmittance{1};
  Rgb glow{0};      ///< Light scattered into the ray.
  float cover = 0;  ///< Its alpha, where nothing is behind it.

  Rgb over(const Rgb& behind) const { return behind * transmittance + glow; }
};

/// Lengths are in planet radii, from the planet's centre.
class Atmosphere {
 public:
  struct Recipe {
    float haze = 1;     ///< Multiplies the aerosols.
    float stretch = 1;  ///< Makes the air deeper and thinner, with the same mass.
    float mass = 1;     ///< Multiplies everything in it.
  };

  static constexpr float earth_radius = 6371e3f;  ///< Metres.

  explicit Atmosphere(const Recipe& recipe);

  float top() const { return 1 + depth_; }

  /// The share of sunlight that reaches an altitude, by the cosine of the sun's angle from the zenith.
  Rgb sunlight(float altitude, float sun_cosine) const;

  /// The veil under a sun of unit irradiance, summed in steps that are shortest where the air is densest.
  Veil along(const Ray& ray, Span span, const Vec3& sun, int steps) const;

  /// Per unit length, at sea level.
  Rgb ground_extinction() const { return extinction(density_at(0)); }

 private:
  struct Density {
    float gas;
    float aerosol;
  };

  Density density_at(float altitude) const;
  Rgb extinction(Density density) const;

  float depth_;
  float gas_height_;
  Rgb gas_scattering_;
  Rgb ozone_absorption_;
  float aerosol_scattering_;
  float widest_shadow_;  ///< Below this sun cosine, even the top of the air is in shadow.
  Grid<Rgb> sunlight_;
};

}  // namespace scarp
