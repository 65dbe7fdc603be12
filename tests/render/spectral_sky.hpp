// The clear sky over the whole spectrum, as a reference for its three channels. The same air is worked out at
// thirty wavelengths, three at a time, and summed as the eye would.
#pragma once

#include <vector>

#include "scarp/render/lights/atmosphere.hpp"

namespace scarp::test {

/// A Gaussian with a different width on each side of its peak.
inline float bell(float x, float peak, float before, float after) {
  return std::exp(-squared((x - peak) / (x < peak ? before : after)) / 2);
}

/// Linear sRGB of one wavelength in nanometres, by the fit of Wyman, Sloan and Shirley (2013) to CIE 1931.
inline Rgb colour_of(float nm) {
  const Vec3 xyz(1.056f * bell(nm, 599.8f, 37.9f, 31) + 0.362f * bell(nm, 442, 16, 26.7f) -
                     0.065f * bell(nm, 501.1f, 20.4f, 26.2f),
                 0.821f * bell(nm, 568.8f, 46.9f, 40.5f) + 0.286f * bell(nm, 530.9f, 16.3f, 31.1f),
                 1.217f * bell(nm, 437, 11.8f, 36) + 0.681f * bell(nm, 459, 26, 13.8f));
  return {xyz.dot({3.2406f, -1.5372f, -0.4986f}), xyz.dot({-0.9689f, 1.8758f, 0.0415f}),
          xyz.dot({0.0557f, -0.2040f, 1.0570f})};
}

/// CIELAB, where white has a luminance of 1.
inline Vec3 lab_of(const Rgb& light) {
  const auto bent = [](float share) {
    return share > 0.008856f ? std::cbrt(share) : 7.787f * share + 4.f / 29;
  };
  const float x = bent(light.dot({0.4124f, 0.3576f, 0.1805f}) / 0.9505f);
  const float y = bent(luminance(light));
  const float z = bent(light.dot({0.0193f, 0.1192f, 0.9505f}) / 1.089f);
  return {116 * y - 16, 500 * (x - y), 200 * (y - z)};
}

class SpectralSky {
 public:
  SpectralSky() {
    constexpr float angstrom_exponent = 0.8f;
    constexpr float second_radiation_constant = 1.4388e7f;  // Nanometre kelvins.
    constexpr float sun_kelvins = 5772;
    for (int first = 400; first < 700; first += 30) {
      Atmosphere::Recipe recipe;
      std::array<Rgb, 3> colours{Rgb(0), Rgb(0), Rgb(0)};
      for (int index = 0; index < 3; ++index) {
        const auto nm = static_cast<float>(first + 10 * index + 5);
        recipe.coefficients.gas[index] = 13.558e-6f * std::pow(550 / nm, 4.f);
        recipe.coefficients.dust[index] = 17.76e-6f * std::pow(550 / nm, angstrom_exponent);
        recipe.coefficients.ozone[index] = 2.5e-6f * bell(nm, 587, 55, 55);  // The Chappuis band.
        colours.at(index) = colour_of(nm) * (std::pow(550 / nm, 5.f) /
                                             std::expm1(second_radiation_constant / (nm * sun_kelvins)));
      }
      bands_.push_back({Atmosphere(recipe), colours});
    }
    // As in the pictures, a high sun is white on the ground.
    const Rgb high_sun = summed([](const Atmosphere& air) { return air.sunlight(0, 0.75f); });
    const Rgb in_space = summed([](const Atmosphere& /*air*/) { return Rgb(1); });
    balance_ = Rgb(luminance(high_sun / in_space)) / high_sun;
  }

  /// Under a sun of unit irradiance, from an altitude in metres.
  Rgb sky(const Vec3& direction, const Vec3& sun, float altitude) const {
    constexpr int steps = 80;
    const Ray ray{zenith * (1 + altitude / Atmosphere::earth_radius), direction};
    return balance_ * summed([&](const Atmosphere& air) {
             return air.along(ray, clip_to_ball(ray, air.top()), sun, steps)
                 .light.seen_at(direction.dot(sun));
           });
  }

  Rgb sunlight(const Vec3& sun, float altitude) const {
    return balance_ * summed([&](const Atmosphere& air) {
             return air.sunlight(altitude / Atmosphere::earth_radius, sun.z);
           });
  }

 private:
  struct Band {
    Atmosphere air;
    std::array<Rgb, 3> colours;  ///< Of the sunlight at each of its wavelengths.
  };

  template <class Light>
  Rgb summed(const Light& light_in) const {
    Rgb sum(0);
    for (const auto& [air, colours] : bands_) {
      const Rgb light = light_in(air);
      sum += colours[0] * light.x + colours[1] * light.y + colours[2] * light.z;
    }
    return sum;
  }

  std::vector<Band> bands_;
  Rgb balance_{1};
};

}  // namespace scarp::test
