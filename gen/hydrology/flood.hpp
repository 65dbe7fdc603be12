// Where a terrain's water goes. Water takes the steepest
// of eight ways, fills each hollow until it spills, and leaves at a plane's edges, at holes and at the sea.
// Unlike `Drainage`, which shapes terrain, it uses no random numbers.
#pragma once

#include <cstdint>
#include <vector>

#include "scarp/core/terrain.hpp"
#include "scarp/gen/hydrology/priority_flood.hpp"

namespace scarp {

/// Samples are named by their index in the raster.
struct Flood {
  Grid<float> levels;          ///< The heights, with each hollow full.
  std::vector<int> receivers;  ///< Each sample's next downstream; itself at an outlet.
  std::vector<int> order;      ///< Every sample but holes and a tile's copies, each after its receiver.
  Grid<double> areas;          ///< The ground that drains through each sample, its own cell included.
};

GridTopology topology_of(const Terrain& terrain);

/// Water also leaves at the samples that are not zero in `sinks`, unless that is empty.
Flood flood_of(const Terrain& terrain, const Grid<std::uint8_t>& sinks = {});

}  // namespace scarp
