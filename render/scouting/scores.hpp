// How good a picture a view would make, from 0 to 1. The weights are a matter of taste, and were set by eye.
#pragma once

#include "scarp/render/media/volume.hpp"
#include "scarp/render/scouting/coarse_land.hpp"

namespace scarp {

/// It wants a skyline with a peak in it, high ground in sight, layers at many depths, some water, and
/// nothing close in front.
float view_score(const Grid<DepthPixel>& picture, const CoarseLand& land);

/// It wants the peaks lit, and the rest in both light and shade. `cloud` may be null.
float light_score(const Grid<DepthPixel>& picture, const CoarseLand& land, const Volume* cloud,
                  const Vec3& sun);

}  // namespace scarp
