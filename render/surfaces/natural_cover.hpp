// The classic look: sand, grass, forest, scree, rock and snow, by height, slope and shelter, with no true
// scale. Version 1 scenes are drawn by it, so its numbers are fixed.
#pragma once

#include "scarp/render/maths/grain.hpp"
#include "scarp/render/shapes/height_field.hpp"
#include "scarp/render/surfaces/surface.hpp"

namespace scarp {

/// Each has the colour, as 0xRRGGBB, that a map of cover gives it.
enum class CoverKind : std::uint32_t {
  grass = 0x9acd5a,
  tundra = 0xb5a468,
  forest = 0x1f6b35,
  scree = 0xb0b0b0,
  sand = 0xeedd99,
  rock = 0x5a5a5a,
  snow = 0xffffff
};

class NaturalCover {
 public:
  NaturalCover(const HeightField& relief, const SurfaceSettings& surface, bool has_shore);

  /// `altitude` runs from 0 at the shore, or the lowest point, to 1 at the summit.
  Material at(const Site& site, float altitude) const;

  /// The uppermost that covers half the ground there.
  CoverKind kind_at(const Site& site, float altitude) const;

  /// As `at` on average, and far quicker: for ground that is seen only by the light it bounces.
  Rgb roughly(float altitude, const Vec3& normal) const;

 private:
  /// What decides the cover. Each is about 0 on ordinary ground and has a deviation of about 1, except
  /// `steepness`, which is 1 on a typical slope.
  struct Conditions {
    float altitude = 0;
    float steepness = 0;
    float northness = 0;
    float valley = 0;  ///< Lower than the ground for a long way around.
    float gully = 0;   ///< Lower than the ground close by.
    float broad = 0;   ///< Noise at three scales.
    float patchy = 0;
    float fine = 0;
    float strata = 0;
  };

  struct Cover {
    Rgb albedo;
    float roughness;  ///< Of its bumps, as a slope.
    CoverKind kind = CoverKind::grass;
  };

  struct Survey {
    Conditions conditions;
    Vec2 bump;  ///< A slope, for a roughness of 1.
    float ledge;
  };

  Survey surveyed(const Site& site, float altitude) const;
  Cover cover(const Conditions& at) const;
  float steepness(const Vec3& normal) const;

  const HeightField& relief_;
  const Grain& grain_ = Grain::shared();
  Grid<Vec2> shelter_;  ///< `valley` and `gully`.
  float typical_slope_ = 0;
  float treeline_;
  float snowline_;
  bool has_shore_;
};

}  // namespace scarp
