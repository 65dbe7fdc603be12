// One model of the air gives the sky, the sun's colour, the haze over a landscape and a globe's limb: gas,
// aerosols and ozone around a ball. Light that is scattered more than once is kept in a small table, as by
// Hillaire (2020), which is then refined: alone, his series leaves the horizon short of blue under a low sun.
// The coefficients are the Earth's.
#pragma once

#include "scarp/core/grid.hpp"
#include "scarp/render/maths/vectors.hpp"

namespace scarp {

/// Of the ground that lights the air from below.
inline constexpr float earth_albedo = 0.25f;

/// What the air does along a stretch of a ray.
struct MediumSegment {
  Rgb transmittance{1};
  Rgb glow{0};      ///< Light scattered into the ray.
  float cover = 0;  ///< Its alpha, where nothing is behind it.

  Rgb over(const Rgb& behind) const { return behind * transmittance + glow; }
};

/// Henyey and Greenstein's phase function, by the cosine of the angle through which light is turned.
inline float lobe(float asymmetry, float cosine) {
  const float spread = 1 + squared(asymmetry) - 2 * asymmetry * cosine;
  return (1 - squared(asymmetry)) / (4 * pi * spread * std::sqrt(spread));
}

inline float gas_phase(float cosine) { return 3 / (16 * pi) * (1 + cosine * cosine); }

/// A broad glare, and the narrow aureole of the largest grains.
inline float dust_phase(float cosine) { return 0.85f * lobe(0.62f, cosine) + 0.15f * lobe(0.92f, cosine); }

/// Scattered light, in parts that change slowly with direction, apart from their phase functions.
struct Airlight {
  Rgb gas{0};
  Rgb dust{0};
  Rgb diffuse{0};  ///< It has been scattered before.

  Airlight operator+(const Airlight& other) const {
    return {gas + other.gas, dust + other.dust, diffuse + other.diffuse};
  }
  Airlight operator-(const Airlight& other) const { return *this + other * -1.f; }
  template <class Factor>
  Airlight operator*(const Factor& factor) const {
    return {gas * factor, dust * factor, diffuse * factor};
  }

  /// `cosine` is of the angle between the ray and the way to the sun.
  Rgb seen_at(float cosine) const { return gas * gas_phase(cosine) + dust * dust_phase(cosine) + diffuse; }
};

/// Lengths are in planet radii, from the planet's centre. Light is that of a sun of unit irradiance.
class Atmosphere {
 public:
  /// Per metre where each is densest. The defaults are at no one wavelength: they are fitted so that three
  /// channels give the colours of a sky that is computed over the whole spectrum.
  struct Coefficients {
    Rgb gas{7.015e-6f, 14.127e-6f, 32.625e-6f};
    Rgb dust{15.83e-6f, 17.9e-6f, 21.15e-6f};
    Rgb ozone{2.404e-6f, 1.785e-6f, 0};
  };

  struct Recipe {
    float haze = 1;     ///< Multiplies the aerosols, of which a quarter is the cleanest air that is usual.
    float stretch = 1;  ///< Makes the air deeper and thinner, with the same mass.
    float mass = 1;     ///< Multiplies everything in it.
    Coefficients coefficients;
  };

  static constexpr float earth_radius = 6371e3f;  ///< Metres.

  explicit Atmosphere(const Recipe& recipe);

  float top() const { return 1 + depth_; }

  /// The share of sunlight that reaches an altitude, by the cosine of the sun's angle from the zenith.
  Rgb sunlight(float altitude, float sun_cosine) const;

  /// What a unit length of the air takes from a ray, and what it adds.
  struct MediumSample {
    Rgb extinction;
    Airlight light;
  };
  MediumSample medium_sample(float altitude, float sun_cosine) const;

  struct Passage {
    Rgb transmittance{1};
    Airlight light;
  };

  /// Summed in steps that are shortest where the air is densest.
  Passage along(const Ray& ray, Span span, const Vec3& sun, int steps) const;

 private:
  struct Mixture {
    Rgb gas;  ///< These two scatter.
    Rgb dust;
    Rgb extinction;
  };

  Mixture mixture_at(float altitude) const;
  Vec2 table_place(float altitude, float sun_cosine) const;
  Rgb sunlight_along(const Ray& to_sun) const;
  Rgb diffuse_light_at(float altitude, const Vec3& sun) const;

  float metres_per_altitude_;  ///< Of the Earth's air, in a unit of this.
  float depth_;
  float density_;  ///< Turns a coefficient per metre into one per unit length.
  float haze_;
  Coefficients coefficients_;
  float widest_shadow_;  ///< Below this sun cosine, even the top of the air is in shadow.
  Grid<Rgb> sunlight_;
  Grid<Rgb> diffuse_;  ///< The mean radiance, over all directions, of what air and ground have scattered.
};

}  // namespace scarp
