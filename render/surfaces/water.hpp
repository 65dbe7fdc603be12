// The optics of water: reflection at its surface, the sun's glint on waves, and absorption with depth.
#pragma once

#include "scarp/render/maths/vectors.hpp"
#include "scarp/render/settings.hpp"

namespace scarp {

inline constexpr float water_index = 1.333f;
inline constexpr Rgb foam(0.8f, 0.84f, 0.85f);  ///< An albedo.

/// The share of unpolarised light that water reflects, by the cosine of the angle of incidence in air.
float fresnel_reflectance(float cosine);

/// The cosine of the same ray's angle under the surface.
float refracted_cosine(float cosine);

/// Both take a normal on the side that the ray comes from.
Vec3 reflected(const Vec3& direction, const Vec3& normal);
Vec3 refracted(const Vec3& direction, const Vec3& normal);

/// Radiance toward `eye`, per unit of sun irradiance, from waves whose slopes are Gaussian with the given
/// root mean square (Cox and Munk, 1954). Both directions point away from the water.
float glint(const Vec3& eye, const Vec3& sun, const Vec3& normal, float slope);

class Water {
 public:
  explicit Water(const WaterSettings& settings);

  /// The albedo of water too deep to see through.
  const Rgb& colour() const { return colour_; }

  /// Their typical slope.
  float waves() const { return waves_; }

  /// Beer and Lambert's law.
  Rgb transmittance(float length) const { return transmitted(absorption_ * length); }

  /// Nothing shows through this much.
  float opaque_length() const { return opaque_length_; }

  /// The albedo, from above, of a bed at some depth.
  Rgb over_bed(const Rgb& bed, float depth) const {
    return colour_ + (bed - colour_) * transmittance(2 * depth);
  }

  bool operator==(const Water&) const = default;

 private:
  Rgb colour_;
  float waves_;
  Rgb absorption_{0};  ///< Per unit length.
  float opaque_length_;
};

}  // namespace scarp
