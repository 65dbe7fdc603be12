// Relief below the raster: gullies on slopes, crags and ledges on cliffs, and hummocks. It is a function of
// place alone, in metres, so every picture of a world shows the same rocks, each as finely as it can.
#pragma once

#include "scarp/render/shapes/rocks.hpp"

namespace scarp {

class FineRelief {
 public:
  struct Recipe {
    float strength;
    RockEntry rock;
    float gully_spacing;  ///< Of the largest, in metres.
    float slope_excess;   ///< As `slope_excess` gives it.
  };

  struct Offset {
    Vec3 shift{0};
    float crease = 0;  ///< These two are as in a `ShadingPoint`.
    float stone = 0;
  };

  explicit FineRelief(const Recipe& recipe) : recipe_(recipe) {}

  /// At a point of the ground that rises by `gradient`. What a mesh of that `cell` cannot hold is left out.
  /// `sharpness` is the slope of the ground on either side, which on a crest is more.
  Offset at(const Vec3& place, Vec2 gradient, float sharpness, float cell) const;

  /// No shift is longer.
  float reach() const;

 private:
  float largest_block() const;

  /// Also adds their slopes to `gradient`.
  void add_gullies(const Vec3& place, float cell, Vec2& gradient, Offset& relief) const;
  void add_crags(const Vec3& place, float cell, const Vec2& gradient, float sharpness, Offset& relief) const;
  void add_ledges(const Vec3& place, float cell, float slope, Offset& relief) const;

  Recipe recipe_;
};

}  // namespace scarp
