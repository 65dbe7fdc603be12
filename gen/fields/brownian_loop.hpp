// A planar Brownian bridge, and the island that it encloses.
#pragma once

#include "scarp/core/parameters.hpp"
#include "scarp/core/terrain.hpp"

namespace scarp {

enum class LoopDrawing { loop, loop_over_fill, fill };

struct LoopSettings {
  int steps = 1 << 18;
  std::optional<double> extent;
  std::optional<LoopDrawing> drawing;

  void declare(Parameters& p);
};

/// A bridge of duration 1 with unit variance per unit time, as seen on a raster.
struct BrownianLoop {
  std::vector<Point> path;  ///< In samples. It ends where it starts.
  double spacing = 0;       ///< Of the samples, in the loop's own units.
};

/// Doubling `steps` keeps the loop's shape.
BrownianLoop brownian_loop(std::uint64_t seed, Size raster, const LoopSettings& settings);

/// The length of the loop within each sample, in samples.
Grid<float> loop_density(const BrownianLoop& loop, Size raster);

/// 1 on land, which is whatever cannot be reached from far away without crossing the loop, and 0 at sea.
Grid<float> land_mask(const BrownianLoop& loop, Size raster);

/// Each sample's distance from the coast, in samples: positive on land and negative at sea.
Grid<float> distance_inland(const BrownianLoop& loop, Size raster);

}  // namespace scarp
