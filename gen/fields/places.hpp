#pragma once

#include <algorithm>
#include <span>

#include "scarp/core/grid.hpp"

namespace scarp {

/// A row of places in up to four dimensions, and a field's height at each.
class Places {
 public:
  static constexpr int max_dimensions = 4;
  /// Storage is padded to a multiple of this, so that vector code needs no remainder loop.
  static constexpr int max_lanes = 16;

  explicit Places(int count)
      : count_(count), rows_({(count + max_lanes - 1) / max_lanes * max_lanes, max_dimensions + 1}) {}

  int count() const { return count_; }
  std::span<float> axis(int index) { return rows_.row(index).first(count_); }
  std::span<float> heights() { return axis(max_dimensions); }

  void fill(int index, float coordinate) { std::ranges::fill(axis(index), coordinate); }

  /// Makes `factor` times the heights a coordinate.
  void feed_back(int index, float factor) {
    std::ranges::transform(heights(), axis(index).begin(), [=](float height) { return factor * height; });
  }

  /// For a torus, which has no dimension to spare: puts each place at `origin`'s, moved along one diagonal by
  /// `factor` times its height, and along another by `aside`.
  void feed_back_diagonally(const Places& origin, float factor, float aside) {
    for (int index = 0; index < max_dimensions; ++index) {
      const float offset = index % 2 == 0 ? aside : -aside;
      std::ranges::transform(heights(), origin.rows_.row(index), axis(index).begin(),
                             [=](float height, float at) { return at + (factor * height + offset) / 2; });
    }
  }

 private:
  int count_;
  Grid<float> rows_;
};

}  // namespace scarp
