// The second moments of curvature across an ensemble, from which every crease figure follows.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "scarp/core/terrain.hpp"

namespace scarp {

/// A Gaussian of deviation `scale` that sums to 1, from its centre out to where it is cut off.
std::vector<float> smoothing_weights(double scale);

/// A row of hxx, hxy and hyy.
struct CurvatureRow {
  std::span<const float> xx;
  std::span<const float> xy;
  std::span<const float> yy;
};

/// Sums, at each sample inside the border, of the pairwise products of hxx, hxy and hyy.
class CurvatureSums {
 public:
  static constexpr int planes = 7;

  /// `inside` is the size without the border.
  explicit CurvatureSums(Size inside);

  /// Smooths `heights` times `unit`, and adds its curvature. The border must be wider than the smoothing.
  void add(const Grid<float>& heights, float unit, std::span<const float> smoothing);
  /// Adds the products of `row`, which starts at that sample.
  void add(int x, int y, const CurvatureRow& row);
  /// A smaller `other` is repeated, as a tile is.
  void add(const CurvatureSums& other);
  /// Divides by the counts. A sample that most surfaces lack becomes a hole.
  void average();

  /// hxx² + 2hxy² + hyy².
  Grid<float> total() const;

  /// The square of the second derivative along the unit vector `way`.
  void along(Point way, Grid<float>& squares) const;

  /// With x and y exchanged.
  CurvatureSums transposed() const;

  Size size() const { return sums_[0].size(); }

 private:
  enum Plane { xx_xx, xx_xy, xx_yy, xy_xy, xy_yy, yy_yy, count };

  std::array<Grid<float>, planes> sums_;
};

}  // namespace scarp
