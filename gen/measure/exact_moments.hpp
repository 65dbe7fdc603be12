// The second moments of a displacement scheme, with no seeds. Its offsets are independent, so the mean of a
// product of two curvatures is the sum, over the offsets, of that product in each one's response.
#pragma once

#include "scarp/core/progress.hpp"
#include "scarp/gen/measure/curvature.hpp"
#include "scarp/gen/measure/statistics.hpp"
#include "scarp/gen/subdivision/displacement.hpp"

namespace scarp {

/// The lattice of the recipe `terrain`. Refuses, saying why, a terrain that has no exact creases.
WindowedLattice exactly_measurable(const Value& terrain);

/// The mean curvatures at each sample inside `crease_border`, after smoothing at `scale`. The sampler must
/// be separable.
CurvatureSums exact_curvatures(const WindowedLattice& seen, double scale, const Progress& progress = {});

/// The mean squared second difference along the lattice's own lines, over all its points, at lags of 1, 2,
/// 4… 32 steps, in no particular unit.
Curve exact_variogram(const WindowedLattice& seen);

}  // namespace scarp
