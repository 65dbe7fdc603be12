// Relief that is invented on a planet: ranges and valleys on its high ground, and its own roughness carried
// on below the raster. It moves coasts, colours and shading, but no shape that a ray meets. Lengths are
// radians, and heights are altitudes, from 0 at the shore to 1 at the summit.
#pragma once

#include "scarp/render/maths/solid_noise.hpp"
#include "scarp/render/shapes/displaced_sphere.hpp"

namespace scarp {

/// A sphere's altitudes, as means over a coarse raster. They are negative under the sea, and 0 in a hole.
Grid<float> coarse_altitudes(const Grid<float>& heights, HeightRange land);

class PlanetDetail {
 public:
  enum class Weathering { none, rivers };

  PlanetDetail(const Terrain& terrain, HeightRange land, float strength, Weathering weathering);

  struct Offset {
    float rise = 0;
    Vec3 gradient{0};
    float crease = 0;  ///< About 1 in a valley, and −1 on a crest.
    float massif = 0;  ///< 0 in a basin, and 1 in mountains.
  };

  /// What the raster is too coarse to hold. `altitude` is the raster's.
  Offset roughness(const Vec3& direction, float altitude, float footprint) const;

  /// For land alone. The gradient must have the raster's own in it, and is calmed on the plains.
  void add_ranges(const Vec3& direction, const SphericalUv& uv, float altitude, float footprint,
                  Offset& offset) const;

 private:
  /// Noise that is drawn out along the lines where `fold` is level. Its slope is its true gradient.
  SolidNoise::Value folded(const Vec3& direction, const SolidNoise::Value& fold, float footprint) const;

  DisplacedSphere broad_;
  float spacing_;   ///< Of the raster.
  float step_ = 0;  ///< The usual rise from one sample to the next.
  float strength_;
  Weathering weathering_;
  const SolidNoise& noise_ = SolidNoise::shared();
};

}  // namespace scarp
