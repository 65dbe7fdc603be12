// Relief below the raster: gullies on slopes, crags and ledges on cliffs, and hummocks. It is a function of
// place alone, in metres, so every picture of a world shows the same rocks, each as finely as it can.
#pragma once

#include "scarp/render/shapes/rocks.hpp"

namespace scarp {

/// The rise of the ground over some reach from a point.
struct Slope {
  Vec2 gradient;
  float steepest;    ///< In any direction.
  float crest;       ///< How steeply the ground falls away on both sides.
  float prominence;  ///< The same, on average all round.
};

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

  /// Gullies that followed every bump would be rows of teeth, so the ground is measured over three reaches.
  struct Slopes {
    Slope near;
    Slope broad;    ///< Over `broad_reach` each way.
    Vec2 hillside;  ///< The gradient over `hillside_reach`.
  };

  /// What a mesh of that `cell` cannot hold is left out.
  Offset at(const Vec3& place, const Slopes& slopes, float cell) const;

  float strength() const { return recipe_.strength; }
  float broad_reach() const { return 0.3f * recipe_.gully_spacing; }
  float hillside_reach() const { return 1.35f * recipe_.gully_spacing; }

  /// No shift is longer.
  float reach() const;

 private:
  float largest_block() const;

  /// Returns the gradient that they leave.
  Vec2 add_gullies(const Vec3& place, float cell, const Slopes& slopes, Offset& relief) const;
  void add_crags(const Vec3& place, float cell, const Vec2& gradient, float sharpness, Offset& relief) const;
  /// How steep the ground is `nearby` decides their height, which must not change abruptly.
  void add_ledges(const Vec3& place, float cell, float slope, float nearby, Offset& relief) const;

  Recipe recipe_;
};

}  // namespace scarp
