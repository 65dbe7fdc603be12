// The relief of bare rock: flutes, buttresses, blocks, and the planes of its joints and beds. Lengths are
// metres, and slopes are tangents.
#pragma once

#include "scarp/render/shapes/invented_relief.hpp"

namespace scarp {

/// The slope that rock breaks out of, over some reach.
struct Face {
  Vec2 gradient;
  float sharpness;  ///< The slope on either side, which on a crest is more than the gradient.
};

/// A large form that answered to every bump would be fluted by them, so each size has its own measure.
struct CragSite {
  Face near;
  Face broad;
  Vec2 hillside;     ///< The gradient that flutes run down.
  float wall_slope;  ///< Of the whole mountainside.
  float bareness;    ///< From 0 under the mantle to 1 clear of it.
};

/// Moves the point that `relief` has shifted from `place` on, to where the rock stands.
void add_crags(const ReliefRecipe& recipe, const Vec3& place, const CragSite& site, float cell,
               ReliefOffset& relief);

/// How far to move a place so that it gathers on one of some planes, which are at random and two to a unit.
/// The places between each two, a `riser` of them all, are drawn out to make the step.
float toward_plane(float place, int set, float riser);

}  // namespace scarp
