// Tiles: planar rasters whose last row and column repeat their first.
#pragma once

#include <algorithm>

#include "scarp/core/terrain.hpp"

namespace scarp {

/// The samples that are not copies of others.
inline Size period_of(const Terrain& terrain) {
  const auto [width, height] = terrain.heights.size();
  return terrain.is_periodic ? Size{std::max(width - 1, 1), std::max(height - 1, 1)} : Size{width, height};
}

/// Without the repeated row and column.
Grid<float> one_period(const Grid<float>& tile);

/// `period` laid out again and again to fill `size`, with its first sample `margin` in from the corner.
Grid<float> repeated(const Grid<float>& period, Size size, int margin = 0);

/// Copies the first row and column onto the last.
template <class T>
void close_seams(Grid<T>& tile) {
  for (int y = 0; y < tile.height(); ++y) tile.row(y).back() = tile.row(y).front();
  for (int x = 0; x < tile.width(); ++x) tile(x, tile.height() - 1) = tile(x, 0);
}

/// Makes any plane a tile, by adding the smoothest surface that closes its seams: what is left is the
/// periodic part of Moisan's (2011) decomposition. A tile stays as it is.
void make_periodic(Grid<float>& heights);

/// A Gaussian blur that runs on across the edges.
Grid<float> blurred_tile(const Grid<float>& tile, double sigma);

}  // namespace scarp
