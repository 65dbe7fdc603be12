// Patterns that follow the fall line, or cross it. Places and pixels are in metres.
#pragma once

#include "scarp/render/maths/vectors.hpp"

namespace scarp {

/// The small channels in which water, stones and snow run downhill: their tilt, and in z their depth.
Vec3 runnels(const Vec3& place, const Vec3& normal, float pixel);

struct Crevassed {
  float crack = 0;  ///< 1 within one.
  Vec2 tilt{0};     ///< The ice between them has slumped into steps.
};

/// Cracks along the contours, which gape in the middle and close at their ends. They die away with `field`.
Crevassed crevasses(const Vec3& place, const Vec3& normal, float pixel, float field);

}  // namespace scarp
