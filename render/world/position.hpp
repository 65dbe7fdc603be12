#pragma once

#include "scarp/render/scene.hpp"

namespace scarp {

/// Where a sample of a planar terrain lies in the scene's world: a value for `camera.look_at`.
std::array<double, 3> world_position(const Scene& scene, const Terrain& terrain, Point sample);

}  // namespace scarp
