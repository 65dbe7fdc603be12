// Creases and spikes: places where a method bends its surfaces more than elsewhere, whatever the seed.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "scarp/core/progress.hpp"
#include "scarp/core/terrain.hpp"
#include "scarp/core/value.hpp"

namespace scarp {

/// The surfaces are dealt into this many batches, from which the confidence intervals come.
inline constexpr int crease_batches = 8;
inline constexpr int crease_border = 8;    ///< Samples dropped from each edge.
inline constexpr int crease_segment = 64;  ///< The length in samples of a line that counts as a crease.
inline constexpr int min_crease_side = crease_segment + 2 * crease_border;
inline constexpr double min_crease_scale = 0.5;
inline constexpr double max_crease_scale = 16;

/// The border that surfaces lose at a scale: `crease_border`, or more where the smoothing reaches further.
int crease_border_at(double scale);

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
  int border = crease_border;   ///< The samples that `map` lacks at each edge.
  /// The crease index with each segment scored by its weakest point. A row of spikes has gaps, and scores
  /// about 1; a fold has none. Sampling noise lowers it, so it is for exact creases.
  double unbroken = 0;
};

struct CreaseOptions {
  bool intervals = true;  ///< Without them every margin is 0, which is quicker.
  Progress progress;
  double scale = 1;   ///< The deviation of the smoothing, in samples.
  bool hurst = true;  ///< Whether H is measured too.
};

/// The same result on any number of threads, in memory that does not grow with the count. Refuses an
/// ensemble that is too few, too small, flat or all one surface, saying what is needed.
Creasing measure_creases(const Ensemble& ensemble, const CreaseOptions& options = {});

/// What `measure_creases` tends to with ever more seeds, for the recipe `terrain` of a displacement scheme.
/// Every margin is 0. The lattice runs on beyond the raster, so the border is `crease_border` at any scale.
/// Refuses any other algorithm, and filters.
Creasing exact_creases(const Value& terrain, const CreaseOptions& options = {});

}  // namespace scarp
