#pragma once

#include "scarp/render/geometry/relief.hpp"
#include "scarp/render/scene.hpp"

namespace scarp {

/// The width in the world of one pixel of a planar terrain's map.
float flat_map_pitch(const Scene& scene, const Placement& placement);

}  // namespace scarp
