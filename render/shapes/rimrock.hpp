// Thin, hard beds that crop out of a slope of level strata, as low cliffs that follow its contours.
#pragma once

#include "scarp/render/shapes/invented_relief.hpp"

namespace scarp {

/// Adds them to the `relief` at a `place`, in metres. `gradient` is the slope's, and `cell` the mesh's.
void add_rimrock(const ReliefRecipe& recipe, const Vec3& place, const Vec2& gradient, float cell,
                 ReliefOffset& relief);

}  // namespace scarp
