// Cubic B-splines, which carry a coarse lattice onto a finer raster and leave no crease.
#pragma once

#include <array>

#include "scarp/core/terrain.hpp"

namespace scarp {

/// The four columns or rows of a lattice that reach one place.
struct SplineTaps {
  std::array<int, 4> samples;
  std::array<float, 4> weights;
};

class SplineUpsampler {
 public:
  /// The two cover the same ground. A `periodic` lattice is one period, and its raster is a tile.
  SplineUpsampler(Size lattice, Size raster, Domain domain, bool periodic);

  /// Across and then down, at a place on the raster.
  std::array<SplineTaps, 2> taps_at(Point place) const;

  /// Adds one row of the raster to `sums`.
  void add_row(const Grid<float>& lattice, int y, std::span<float> sums) const;

  Grid<float> operator()(const Grid<float>& lattice) const;

 private:
  Size lattice_;
  Size raster_;
  Domain domain_;
  bool periodic_;
  std::vector<SplineTaps> columns_;
  std::vector<SplineTaps> rows_;
};

}  // namespace scarp
