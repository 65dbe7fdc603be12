// Patterns that follow the fall line, or cross it. Places and pixels are in metres.
#pragma once

#include "scarp/render/maths/vectors.hpp"

namespace scarp {

/// The small channels in which water, stones and snow run downhill: their tilt, and in z their depth.
Vec3 runnels(const Vec3& place, const Vec3& normal, float pixel);

/// 1 in a crack along the contours, and 0 between. They die away with `field`, and `gape` widens them.
float crevasses(const Vec3& place, const Vec3& normal, float pixel, float field, float gape);

}  // namespace scarp
