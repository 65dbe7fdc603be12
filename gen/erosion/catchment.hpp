#pragma once

#include "scarp/core/terrain.hpp"

namespace scarp {

/// The ground area that drains through each sample. Water takes the steepest of eight ways, fills each hollow
/// until it spills, and leaves at a plane's edges, at holes and at the sea. Unlike `Drainage`, which shapes
/// terrain, it throws no dice.
Grid<float> catchment_areas(const Terrain& terrain);

}  // namespace scarp
