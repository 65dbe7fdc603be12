// Where water runs on a raster: each sample drains to one of its eight neighbours.
#pragma once

#include <cstdint>

#include "scarp/core/terrain.hpp"
#include "scarp/gen/hydrology/priority_flood.hpp"

namespace scarp {

/// Samples are named by their index in the raster. Lengths are in longer sides of the raster.
class Drainage {
 public:
  /// Water leaves at the samples that are not zero in `outlets`. With `periodic` it runs on across all
  /// four edges of a plane.
  Drainage(Grid<std::uint8_t> outlets, Domain domain, std::uint64_t seed, bool periodic = false);

  /// Raises every hollow to just above its lowest pass, so that all ground has a way down to an outlet.
  void fill_hollows(Grid<float>& heights) const;

  /// Sends each sample's water steeply down. Of nearly equal ways it picks one at random, always with the
  /// same numbers, since the very steepest would run in straight lines along the raster's eight directions.
  void route(const Grid<float>& heights);

  /// Every sample, each before the one that it drains to.
  const std::vector<int>& downstream_order() const { return order_; }

  /// The sample that one drains to. An outlet drains to itself.
  int receiver(int sample) const { return receivers_[sample]; }
  float distance_to_receiver(int sample) const { return distances_[sample]; }

  /// The area that drains through a sample, its own included.
  float area(int sample) const { return areas_[sample]; }

 private:
  void accumulate();

  Grid<std::uint8_t> outlets_;
  Domain domain_;
  std::uint64_t seed_;
  GridTopology topology_;
  std::vector<int> receivers_;
  std::vector<float> distances_;
  std::vector<float> areas_;
  std::vector<int> order_;
};

}  // namespace scarp
