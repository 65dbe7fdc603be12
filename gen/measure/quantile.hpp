#pragma once

#include "scarp/core/terrain.hpp"

namespace scarp {

/// The lower median of the values that are not holes; NaN if there are none. Quick on one thread.
float median(const Grid<float>& grid);

/// The least of `values` that has at least `share` of the area at or below it. Holes count for nothing.
float area_quantile(const Grid<float>& values, Domain domain, double share);

/// The share of the area whose value is above `level`.
double share_above(const Grid<float>& values, Domain domain, float level);

}  // namespace scarp
