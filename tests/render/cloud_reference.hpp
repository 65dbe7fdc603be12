// Photons followed one by one through even cloud, as a reference for the light that the renderer solves for.
#pragma once

#include <random>
#include <vector>

#include "scarp/render/maths/sampler.hpp"
#include "scarp/render/media/droplets.hpp"

namespace scarp::test {

// The fit of Jendersie and d'Eon (2023) to Mie scattering, for droplets 12 µm across: a narrow lobe of
// diffracted light, and Draine's phase function for the rest.
inline constexpr float diffracted_share = 0.5126f;
inline constexpr float diffracted_asymmetry = 0.9905f;
inline constexpr float draine_asymmetry = 0.5669f;
inline constexpr float draine_alpha = 23.38f;

/// By the cosine of the angle through which light is turned.
inline float mie_phase(float cosine) {
  const float draine = lobe(draine_asymmetry, cosine) * (1 + draine_alpha * squared(cosine)) /
                       (1 + draine_alpha * (1 + 2 * squared(draine_asymmetry)) / 3);
  return blend(draine, lobe(diffracted_asymmetry, cosine), diffracted_share);
}

class Photons {
 public:
  Photons() {
    // The phase function's running total, by the angle.
    constexpr int steps = 20000;
    for (int step = 0; step < steps; ++step) {
      const double angle = (step + 0.5) * std::numbers::pi / steps;
      totals_.push_back((totals_.empty() ? 0 : totals_.back()) +
                        mie_phase(static_cast<float>(std::cos(angle))) * std::sin(angle));
    }
  }

  /// The direction in which a photon leaves, or nothing if it was never scattered. Lengths are optical
  /// depths.
  template <class Inside>
  std::optional<Vec3> follow(Ray photon, const Inside& is_inside) {
    for (bool is_scattered = false;; is_scattered = true) {
      photon.origin = photon.at(-std::log(1 - random()));
      if (!is_inside(photon.origin)) return is_scattered ? std::optional(photon.direction) : std::nullopt;
      const auto step = std::ranges::lower_bound(totals_, random() * totals_.back()) - totals_.begin();
      const float angle = (static_cast<float>(step) + 0.5f) * pi / static_cast<float>(totals_.size());
      const Vec2 aside = on_circle(random()) * std::sin(angle);
      photon.direction = unit(Frame::around(photon.direction).to_world({aside.x, aside.y, std::cos(angle)}));
    }
  }

  /// π times the mean radiance over a ball's disc, under a sun of unit irradiance, where light has been
  /// turned by within 5° of each angle. `depth` is along its diameter.
  std::vector<double> ball(float depth, const std::vector<double>& angles, int count) {
    constexpr double half_width = 5;
    std::vector<double> sums(angles.size());
    for (int photon = 0; photon < count; ++photon) {
      const Vec3 entry = cosine_direction(on_circle(random()), random()) * (depth / 2);
      const auto way = follow({entry, -zenith}, [&](const Vec3& at) { return at.length() < depth / 2; });
      for (std::size_t index = 0; way && index < angles.size(); ++index) {
        const float high = std::cos(radians(angles[index] - half_width));
        const float low = std::cos(radians(angles[index] + half_width));
        if (-way->z > low && -way->z < high) sums[index] += 1 / (2. * (high - low) * count);
      }
    }
    return sums;
  }

  /// The share of the sun's light that an endless deck sends back.
  double deck(float depth, const Vec3& sun, int count) {
    int reflected = 0;
    for (int photon = 0; photon < count; ++photon) {
      const auto way = follow({Vec3(0), -sun}, [&](const Vec3& at) { return at.z < 0 && at.z > -depth; });
      reflected += way && way->z > 0 ? 1 : 0;
    }
    return 1. * reflected / count;
  }

 private:
  float random() { return static_cast<float>(uniform(hash(++draws_))); }

  std::vector<double> totals_;
  std::uint64_t draws_ = 0;
};

}  // namespace scarp::test
