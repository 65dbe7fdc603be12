// The second moments of curvature across an ensemble, from which every crease figure follows.
#pragma once

#include <array>

#include "scarp/core/terrain.hpp"

namespace scarp {

/// Sums, at each sample inside the border, of the pairwise products of hxx, hxy and hyy.
class CurvatureSums {
 public:
  static constexpr int planes = 7;

  explicit CurvatureSums(Size surface);

  /// Smooths `heights` times `scale` with a Gaussian of one sample, and adds its curvature.
  void add(const Grid<float>& heights, float scale);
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
