// How good a picture a view would make, from 0 to 1. The weights are a matter of taste, and were set by eye.
#pragma once

#include "scarp/render/media/vapour.hpp"
#include "scarp/render/scouting/overview.hpp"

namespace scarp {

/// It wants a skyline with a peak in it, high ground in sight, layers at many depths, some water, and
/// nothing close in front.
float view_merit(const Grid<DepthPixel>& picture, const Overview& land);

/// It wants the peaks lit, and the rest in both light and shade. `cloud` may be null.
float light_merit(const Grid<DepthPixel>& picture, const Overview& land, const Vapour* cloud,
                  const Vec3& sun);

}  // namespace scarp
