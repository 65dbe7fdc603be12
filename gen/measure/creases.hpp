// Creases and spikes: places where a method bends its surfaces more than elsewhere, whatever the seed.
#pragma once

#include <string>

#include "scarp/core/progress.hpp"
#include "scarp/core/terrain.hpp"

namespace scarp {

/// The surfaces are dealt into this many batches, from which the confidence intervals come.
inline constexpr int crease_batches = 8;
inline constexpr int crease_border = 8;    ///< Samples dropped from each edge.
inline constexpr int crease_segment = 64;  ///< The length in samples of a line that counts as a crease.
inline constexpr int min_crease_side = crease_segment + 2 * crease_border;

/// Planar surfaces of one size that differ only by their seed.
struct Ensemble {
  std::string name;  ///< For messages.
  Size size;
  int count = 0;  ///< At least `crease_batches`.
  /// Called once for each index, from many threads. Holes are left out of the averages.
  std::function<Terrain(int index)> surface;
};

struct Estimate {
  double value = 0;
  double margin = 0;  ///< Half the width of the 95% confidence interval.
};

struct Creasing {
  Estimate crease;
  Estimate spike;
  double angle = 0;  ///< Of the worst crease, 0…180° clockwise from north.
  Point crease_at;   ///< The middle of the worst crease, in samples of the surfaces.
  Point spike_at;
  /// Mean squared curvature over its median. It lacks the border.
  Grid<float> map;
  /// The crease index for each direction alone, evenly from north round to south.
  std::vector<double> by_direction;
  std::optional<double> hurst;  ///< From the variogram of the first few surfaces.
};

struct CreaseOptions {
  bool intervals = true;  ///< Without them every margin is 0, which is quicker.
  Progress progress;
};

/// The same result on any number of threads, in memory that does not grow with the count. Refuses an
/// ensemble that is too few, too small, flat or all one surface, saying what is needed.
Creasing measure_creases(const Ensemble& ensemble, const CreaseOptions& options = {});

}  // namespace scarp
