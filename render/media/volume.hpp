// Cloud and mist over a plane: where their droplets are, and how droplets scatter light.
#pragma once

#include "scarp/render/lights/atmosphere.hpp"

namespace scarp {

/// Sunlight among droplets, toward one viewer. It is scattered once exactly; light that has been scattered
/// more goes deeper and forgets its direction, as in Wrenninge et al. (2013).
class DropletPhase {
 public:
  /// `cosine` is of the angle between the ray and the way to the sun.
  explicit DropletPhase(float cosine)
      : once_(0.55f * lobe(0.85f, cosine) + 0.45f * lobe(-0.15f, cosine)),
        few_(0.4f * lobe(0.55f, cosine) + 0.065f) {}

  /// The radiance that a unit of optical depth adds, under a sun of unit irradiance that is `depth` away.
  float scattered(float depth) const {
    const float near = std::exp(-depth / 2);
    return once_ * squared(near) + few_ * near + diffuse * diffused(depth) * diffused(depth * side_loss);
  }

  /// The share of light that comes through a layer in any direction, by the two-stream solution.
  static float diffused(float depth) { return 1 / (1 + (1 - asymmetry) * depth); }

 private:
  static constexpr float asymmetry = 0.85f;
  static constexpr float diffuse = 0.075f;
  static constexpr float side_loss =
      0.25f;  // A cloud is not an endless layer, and light leaks from its sides.

  float once_;
  float few_;
};

/// Lengths and places are the world's.
class Volume {
 public:
  virtual ~Volume() = default;

  /// There are no droplets outside it.
  virtual Box bounds() const = 0;

  struct MediumSample {
    float extinction;  ///< Per unit length.
    float length;      ///< How far along the ray it may be taken to hold.
  };

  /// At the ray's origin, where a pixel is `footprint` wide.
  virtual MediumSample medium_sample(const Ray& ray, float footprint) const = 0;

  struct Illumination {
    float sun_depth;  ///< Optical, toward the sun.
    float sky;        ///< The share of the diffuse light that is the sky's. The rest is the ground's.
  };

  /// For a point among the droplets.
  virtual Illumination illumination(const Vec3& point, float footprint) const = 0;

  /// The share of the sun's beam that reaches any point.
  virtual float sunshine(const Vec3& /*point*/) const { return 1; }

  /// What it does to the sky's light on the ground.
  struct Canopy {
    float cover = 0;  ///< The share of the sky that it hides from below.
    float depth = 0;  ///< Optical, where it does.
  };
  virtual Canopy canopy() const { return {}; }
};

}  // namespace scarp
