// Photons followed back from the eye through the standard air, as a reference for its table of diffuse light.
#pragma once

#include "scarp/render/lights/atmosphere.hpp"
#include "scarp/render/maths/sampler.hpp"

namespace scarp::test {

class SkyPhotons {
 public:
  SkyPhotons(const Atmosphere& air, const Vec3& sun, int channel) : air_(air), sun_(sun), channel_(channel) {}

  /// The light that one path gathers. Places are in radii.
  float follow(Imath::V3d place, Vec3 way) {
    const float densest = mixture_at(0).extinction;
    float light = 0;
    // Through even air of that density, most of whose collisions do nothing.
    for (float weight = 1; weight > 0.003f;) {
      const double length = -std::log(1 - random()) / densest / Atmosphere::earth_radius;
      const double nearest = -place.dot(way);
      const double inside = 1 - (place + Imath::V3d(way) * nearest).length2();
      const bool lands = nearest > 0 && inside > 0 && nearest - std::sqrt(inside) < length;
      place += Imath::V3d(way) * (lands ? nearest - std::sqrt(inside) - 1e-9 : length);
      const auto altitude = static_cast<float>(place.length() - 1);
      const Vec3 up(place.normalized());
      if (altitude > air_.top() - 1) break;
      const float sunlight = air_.sunlight(altitude, up.dot(sun_))[channel_];
      if (lands) {
        weight *= earth_albedo;
        light += weight * sunlight * saturated(up.dot(sun_)) / pi;
        way = unit(Frame::around(up).to_world(cosine_direction(on_circle(random()), random())));
      } else if (const Mixture air = mixture_at(altitude * Atmosphere::earth_radius);
                 random() * densest < air.extinction) {
        light += weight * sunlight *
                 (air.gas * gas_phase(way.dot(sun_)) + air.dust * dust_phase(way.dot(sun_))) / air.extinction;
        weight *= (air.gas + air.dust) / air.extinction;
        const float cosine = random() * (air.gas + air.dust) < air.gas ? gas_cosine() : dust_cosine();
        const Vec2 aside = on_circle(random()) * std::sqrt(saturated(1 - squared(cosine)));
        way = unit(Frame::around(way).to_world({aside.x, aside.y, cosine}));
      }
    }
    return light;
  }

 private:
  struct Mixture {
    float gas;
    float dust;
    float extinction;
  };

  Mixture mixture_at(float metres) const {
    const Atmosphere::Coefficients standard;
    const float gas = standard.gas[channel_] * std::exp(-metres / 8000);
    const float dust =
        standard.dust[channel_] * blend(std::exp(-metres / 1200), std::exp(-metres / 8000), 0.3f);
    return {gas, 0.9f * dust,
            gas + dust + standard.ozone[channel_] * saturated(1 - std::abs(metres - 25e3f) / 15e3f)};
  }

  float gas_cosine() {
    for (;;) {
      if (const float cosine = 2 * random() - 1; 2 * random() < 1 + squared(cosine)) return cosine;
    }
  }

  float dust_cosine() {
    const float g = random() < 0.85f ? 0.62f : 0.92f;
    return (1 + g * g - squared((1 - g * g) / (1 - g + 2 * g * random()))) / (2 * g);
  }

  float random() { return static_cast<float>(hash(++draws_) >> 40) * 0x1p-24f; }

  const Atmosphere& air_;
  Vec3 sun_;
  int channel_;
  std::uint64_t draws_ = 0;
};

inline Rgb traced_sky(const Atmosphere& air, const Ray& ray, const Vec3& sun, int count) {
  Rgb sum(0);
  for (int channel = 0; channel < 3; ++channel) {
    SkyPhotons photons(air, sun, channel);
    for (int path = 0; path < count; ++path)
      sum[channel] += photons.follow(Imath::V3d(ray.origin), ray.direction);
  }
  return sum / static_cast<float>(count);
}

}  // namespace scarp::test
