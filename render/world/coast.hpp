// What the sea and its rivers have made of the ground along a coast. Heights are z, in the world's units.
#pragma once

#include "scarp/render/shapes/invented_relief.hpp"
#include "scarp/render/world/land.hpp"

namespace scarp {

/// Waves and reefs level a platform under the water. `detail` is as `surface.detail`.
float shelved(const Land& land, float z, float detail);

/// A point of the ground, with that platform, the bluffs that breakers cut, and the deltas that rivers build.
float coastal_height(const Land& land, const Vec3& ground, const ReliefRecipe& recipe);

}  // namespace scarp
