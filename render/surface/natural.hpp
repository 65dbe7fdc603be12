// The natural style on a plane: sand, grass, forest, scree, rock and snow, by height, slope and shelter.
#pragma once

#include "scarp/render/geometry/relief.hpp"
#include "scarp/render/surface/grain.hpp"

namespace scarp {

/// A point of the ground that is to be coloured.
struct Site {
  Vec3 position;
  Vec2 source;  ///< Where it lies on the relief; beyond the edge, the point that it is modelled on.
  Vec3 normal;
  float footprint;  ///< The width that one pixel covers there.
};

struct Material {
  Rgb albedo;
  Vec3 normal;
};

class NaturalCover {
 public:
  NaturalCover(const Relief& relief, const SurfaceSettings& surface, bool has_shore);

  /// `altitude` runs from 0 at the shore, or the lowest point, to 1 at the summit.
  Material at(const Site& site, float altitude) const;

  /// The same on average and far quicker: for ground that is seen only by the light it bounces.
  Rgb roughly(float altitude, const Vec3& normal) const;

  /// A cut face, `depth` below the surface.
  Rgb bedrock(const Vec3& position, float depth) const;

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
  };

  Cover cover(const Conditions& at) const;
  float steepness(const Vec3& normal) const;

  const Relief& relief_;
  const Grain& grain_ = Grain::shared();
  Grid<Vec2> shelter_;  ///< `valley` and `gully`.
  float typical_slope_ = 0;
  float treeline_;
  float snowline_;
  bool has_shore_;
};

}  // namespace scarp
