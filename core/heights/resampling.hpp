// Heights onto another grid over the same ground. The arithmetic is exact, so every machine gets the same
// bits.
#pragma once

#include "scarp/core/heights/height_tile.hpp"

namespace scarp {

/// Lays tiles on one grid. A sample is the mean of the ground that its cell covers, and a hole only if all of
/// that is missing. Where tiles overlap, the one laid first shows, except in its holes.
class TileCanvas {
 public:
  TileCanvas(Georeference place, Size size);

  /// Reads only the part of `tile` that falls on the grid, a strip at a time. `bounds` are the tile's own,
  /// and `factor` turns its heights into the canvas's unit.
  void lay(HeightTile& tile, Extent bounds, double factor);

  Grid<float> heights() &&;

 private:
  void blend(int x, int y, double height, double share);

  Georeference place_;
  Size size_;
  Grid<float> heights_;
  Grid<float> covered_;  ///< The share of each cell that has a height so far. Empty while each is 0 or 1.
};

/// Catmull-Rom interpolation, and linear beside a hole. No side of `size` may be smaller than the raster's.
Grid<float> enlarged(const Grid<float>& heights, Size size, Domain domain);

}  // namespace scarp
