// Where rain falls on a planet: winds take up water at sea, and drop it as they go inland and uphill.
#pragma once

#include "scarp/core/grid.hpp"

namespace scarp {

/// From about 0 in a desert to 1 on a wet coast, on the same raster as `altitudes`, which are negative at
/// sea.
Grid<float> rainfall(const Grid<float>& altitudes);

}  // namespace scarp
