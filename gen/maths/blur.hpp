#pragma once

#include "scarp/core/terrain.hpp"

namespace scarp {

inline constexpr double blur_reach = 3.5;  ///< In deviations.

/// A Gaussian blur whose deviation is `sigma` samples; on a sphere, samples of the equator. Holes stay
/// holes and weigh nothing, and neither does anything beyond an edge.
Grid<float> blurred(const Grid<float>& heights, Domain domain, double sigma);

}  // namespace scarp
