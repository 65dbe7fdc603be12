#pragma once

#include "scarp/render/maths/vectors.hpp"

namespace scarp {

/// Soil over folded beds, on a cut face `depth` below the surface.
Rgb bedrock(const Vec3& position, float depth);

}  // namespace scarp
