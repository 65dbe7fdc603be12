// The settings that only the terrain can decide. Each comes as a table, which the picture's recipe records.
#pragma once

#include "scarp/render/scene/facts.hpp"
#include "scarp/render/scouting/viewpoints.hpp"

namespace scarp {

/// Those that the world is built with: the side that the camera stands on, tree and snow lines, and the
/// relief under raking light. `terrain` is prepared.
Value ground_settings(const Scene& scene, const SceneFacts& facts, const Terrain& terrain);

/// What is left to a search for a landscape's camera, if anything is.
std::optional<SearchSpace> default_space(const Scene& scene, const SceneFacts& facts);

/// What `camera.aim` and `camera.from` come to.
Value place_settings(const CameraSettings& camera, const SceneFacts& facts, const World& world);

/// What `sun.time`, which must be set, comes to at the middle of the terrain or of a globe's view.
Value sun_settings(const Scene& scene, const SceneFacts& facts, const Terrain& terrain);

/// Every surface is scaled until its slope changes by the same amount, as a root mean square, from one step
/// of about 1/64 of its width to the next. Scaling each to one height would flatter those that happen to
/// tilt.
double raking_relief(const Terrain& terrain, const std::optional<Interval>& range);

}  // namespace scarp
