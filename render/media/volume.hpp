// Cloud and mist over a plane: where their droplets are, and what light reaches them.
#pragma once

#include "scarp/render/media/droplets.hpp"

namespace scarp {

/// Lengths and places are the world's.
class Volume {
 public:
  virtual ~Volume() = default;

  /// There are no droplets outside it.
  virtual Box bounds() const = 0;

  struct MediumSample {
    float extinction;  ///< Per unit length, without the light that goes on nearly as it was.
    float length;      ///< How far along the ray it may be taken to hold.
  };

  /// At the ray's origin, where a pixel is `footprint` wide.
  virtual MediumSample medium_sample(const Ray& ray, float footprint) const = 0;

  struct Illumination {
    float sun;  ///< The radiance that a unit of optical depth adds, under a sun of unit irradiance.
    float sky;  ///< The share of the rest of its light that is the sky's, and not the ground's.
  };

  /// At the ray's origin, which is among the droplets.
  virtual Illumination illumination(const Ray& ray, float footprint) const = 0;

  /// The share of the sun's beam that reaches any point.
  virtual float sunshine(const Vec3& /*point*/) const { return 1; }

  /// A thin layer above it, which is seen but casts no shade. Null for none.
  virtual const Volume* veil() const { return nullptr; }

  /// What it does to the sky's light on the ground.
  struct Canopy {
    float cover = 0;  ///< The share of the sky that it hides from below.
    float depth = 0;  ///< Optical, where it does.
  };
  virtual Canopy canopy() const { return {}; }
};

}  // namespace scarp
