// Relief below the raster: gullies on slopes, crags on cliffs, a mantle of loose ground between them, and
// hummocks. It is a function of place alone, in metres, so every picture of a world shows the same rocks,
// each as finely as it can.
#pragma once

#include "scarp/render/shapes/crags.hpp"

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
  explicit FineRelief(const ReliefRecipe& recipe) : recipe_(recipe) {}

  /// The ground as it would be if it were blurred over `mantle_reach`.
  struct Smoothed {
    float rise;  ///< Above the true ground.
    float slope;
  };

  /// Gullies that followed every bump would be rows of teeth, so the ground is measured over several reaches.
  struct Slopes {
    Slope near;
    Slope broad;    ///< Over `broad_reach` each way.
    Vec2 hillside;  ///< The gradient over `hillside_reach`.
    Smoothed smoothed;
  };

  /// What a mesh of that `cell` cannot hold is left out.
  ReliefOffset at(const Vec3& place, const Slopes& slopes, float cell) const;

  /// The shift where water has washed the soil from a slope, and plucked blocks from its rock.
  Vec3 scour(const Vec3& place, const Vec2& gradient, float cell) const;

  const ReliefRecipe& recipe() const { return recipe_; }
  float broad_reach() const { return 0.3f * recipe_.gully_spacing; }
  float mantle_reach() const { return 0.28f * recipe_.gully_spacing; }
  float hillside_reach() const { return 1.35f * recipe_.gully_spacing; }

  /// No shift is longer.
  float reach() const;

 private:
  struct Gullied {
    Vec2 gradient;
    float swell;  ///< The rise of the largest few.
  };
  Gullied add_gullies(const Vec3& place, float cell, const Slopes& slopes, ReliefOffset& relief) const;

  /// Of the mantle, over the smoothed ground. It is negative where it fills only the deeper hollows.
  float mantle_thickness(const Vec3& place, float slope) const;

  /// Gives 1 on their faces, and 0 off them.
  float add_cliff_bands(const Vec3& place, const Face& slope, float cell, ReliefOffset& relief) const;

  ReliefRecipe recipe_;
};

}  // namespace scarp
