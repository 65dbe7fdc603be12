// A coarse copy of a terrain, on which landforms are worked out. Its raster is the same whatever the
// terrain's size, so a draft has the print's large forms, and the work on it does not grow.
#pragma once

#include <algorithm>
#include <cmath>

#include "scarp/gen/algorithm.hpp"
#include "scarp/gen/hydrology/drainage.hpp"

namespace scarp {

/// Samples are named by their index. Cells are square, and lengths and heights are in longer sides, so slopes
/// are true. A terrain with no cell size is taken to be five times as long as its relief.
class CoarseTerrain {
 public:
  /// The terrain must have some relief.
  CoarseTerrain(const Terrain& terrain, const Request& request);

  /// From 0 at the lowest point, with holes covered.
  const Grid<float>& heights() const { return heights_; }
  float relief() const { return relief_; }
  float cell() const { return cell_; }

  /// The height at which rivers end: the sea, or else a small plain.
  float base() const { return base_; }

  /// To and from the terrain's own heights.
  double height_of(float own) const { return (own - lowest_) / side_; }
  float own_height(double height) const { return static_cast<float>(lowest_ + height * side_); }

  struct Streams {
    Grid<float> filled;  ///< With each hollow full.
    Drainage drainage;
  };

  Streams streams(Grid<float> heights) const;

  /// Calls `visit(other, distance squared)` for each sample within `radius` of one, itself included.
  template <class Visit>
  void for_each_within(int sample, float radius, const Visit& visit) const {
    const int width = heights_.width();
    const int reach = static_cast<int>(radius / cell_);
    for (int south = -reach; south <= reach; ++south) {
      for (int east = -reach; east <= reach; ++east) {
        const float squared = static_cast<float>(east * east + south * south) * cell_ * cell_;
        const int other = squared <= radius * radius ? at(sample % width + east, sample / width + south) : -1;
        if (other >= 0) visit(other, squared);
      }
    }
  }

  /// The sample at a column and row, round a sphere or a tile; −1 off the raster.
  int at(int x, int y) const {
    const auto [width, height] = heights_.size();
    if (x >= 0 && y >= 0 && x < width && y < height) return y * width + x;
    if (is_tile_ || domain_ == Domain::sphere) x = (x % width + width) % width;
    if (is_tile_) y = (y % height + height) % height;
    return x >= 0 && y >= 0 && x < width && y < height ? y * width + x : -1;
  }

  /// `sigma` is in cells.
  Grid<float> smoothed(const Grid<float>& values, double sigma) const;

  /// On the terrain's own raster, by cubic B-splines, which leave no crease.
  Grid<float> upsampled(const Grid<float>& values) const;

 private:
  Size full_size_;
  Domain domain_;
  bool is_tile_;
  std::uint64_t seed_;
  double lowest_ = 0;
  double side_ = 1;
  Grid<float> heights_;
  Grid<std::uint8_t> outlets_;
  float relief_ = 0;
  float cell_ = 0;
  float base_ = 0;
};

/// The greater of two heights, with the corner between them rounded over a difference of `width`.
inline double rounded_max(double a, double b, double width) {
  const double overlap = std::max(width - std::abs(a - b), 0.0);
  return std::max(a, b) + overlap * overlap / (4 * width);
}

}  // namespace scarp
