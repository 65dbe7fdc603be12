#pragma once

#include "scarp/core/terrain.hpp"

namespace scarp {

/// The least of `values` that has at least `share` of the area at or below it. Holes count for nothing;
/// if all are holes, it is NaN.
float area_quantile(const Grid<float>& values, Domain domain, double share);

/// The share of the area whose value is above `level`.
double share_above(const Grid<float>& values, Domain domain, float level);

}  // namespace scarp
