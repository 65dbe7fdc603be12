// Reading a grid between its samples.
#pragma once

#include "scarp/core/grid.hpp"
#include "scarp/render/maths/vectors.hpp"

namespace scarp {

/// The cell of a grid that holds a place, and the place within it.
struct GridCell {
  int column;
  int row;
  float across;  ///< 0 to 1 toward the next column.
  float down;    ///< 0 to 1 toward the next row.

  /// `x` and `y` are in samples, and are clamped to a grid of at least 2×2.
  GridCell(Size size, float x, float y) {
    // In this order, NaN clamps to 0.
    x = std::min(std::max(0.f, x), static_cast<float>(size.width - 1));
    y = std::min(std::max(0.f, y), static_cast<float>(size.height - 1));
    column = std::min(static_cast<int>(x), size.width - 2);
    row = std::min(static_cast<int>(y), size.height - 2);
    across = x - static_cast<float>(column);
    down = y - static_cast<float>(row);
  }

  /// Interpolates `value(column, row)` bilinearly.
  template <class Samples>
  auto blend_of(const Samples& value) const {
    return blend(blend(value(column, row), value(column + 1, row), across),
                 blend(value(column, row + 1), value(column + 1, row + 1), across), down);
  }

  /// The same by Catmull and Rom's spline, on a grid of that size.
  template <class Samples>
  auto spline_of(Size size, const Samples& value) const {
    const auto weights = [](float t) {
      const float s = 1 - t;
      return std::array{-t * s * s / 2, s * (1 + t - 1.5f * t * t), t * (1 + s - 1.5f * s * s),
                        -s * t * t / 2};
    };
    const std::array eastward = weights(across);
    const std::array southward = weights(down);
    std::remove_cvref_t<decltype(value(0, 0))> sum(0);
    for (int south = 0; south < 4; ++south) {
      const int y = std::clamp(row + south - 1, 0, size.height - 1);
      for (int east = 0; east < 4; ++east)
        sum += southward[south] * eastward[east] * value(std::clamp(column + east - 1, 0, size.width - 1), y);
    }
    return sum;
  }
};

/// The cell at a place given from 0 (the first column or row) to 1 (the last).
inline GridCell cell_at_share(Size size, const Vec2& share) {
  return {size, share.x * static_cast<float>(size.width - 1), share.y * static_cast<float>(size.height - 1)};
}

/// The value at such a place.
template <class T>
T lookup(const Grid<T>& grid, float across, float down) {
  return cell_at_share(grid.size(), {across, down}).blend_of(grid);
}

/// Two passes of a box filter each way, which is close to a Gaussian. The border is repeated.
Grid<float> blurred(Grid<float> grid, int radius);

}  // namespace scarp
