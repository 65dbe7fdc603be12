// What the sea and its rivers have made of the ground along a coast. Heights are z, in the world's units.
#pragma once

#include "scarp/render/shapes/invented_relief.hpp"
#include "scarp/render/world/land.hpp"

namespace scarp {

/// Waves level a platform under the water, which heavy surf widens to a reef. `wholeness` is as in a
/// `ReliefRecipe`.
float shelved(const Land& land, const Vec3& ground, float wholeness);

/// A point of the ground, with that platform, the bluffs that breakers cut, and the deltas that rivers build.
float coastal_height(const Land& land, const Vec3& ground, const ReliefRecipe& recipe);

}  // namespace scarp
