// The settings that only the terrain can decide. Each comes as a table, which the picture's recipe records.
#pragma once

#include "scarp/render/world/world.hpp"

namespace scarp {

/// Those that the world is built with: the side that the camera stands on, tree and snow lines, and the
/// relief under raking light. `terrain` is staged.
Value ground_settings(const Scene& scene, const Terrain& terrain);

/// What `camera.aim` and `camera.from` come to. `world` has its terrain.
Value place_settings(const Scene& scene, const World& world);

}  // namespace scarp
