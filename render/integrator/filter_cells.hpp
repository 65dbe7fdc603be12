// Where a tile's samples are taken, and how they become its pixels.
//
// Under a box filter, each pixel has a square of its own. Under a tent, the squares lie between the pixels'
// centres, and each sample counts toward the four around it. The picture is the same as if each pixel had
// spread its own samples over its tent, but has under half the variance.
#pragma once

#include <span>
#include <vector>

#include "scarp/render/maths/sample.hpp"
#include "scarp/render/maths/tiles.hpp"
#include "scarp/render/settings.hpp"

namespace scarp {

class FilterCells {
 public:
  FilterCells(const Tile& tile, PixelFilter filter)
      : tile_(tile),
        overlap_(filter == PixelFilter::tent ? 1 : 0),
        squares_{tile.left, tile.top, {tile.size.width + overlap_, tile.size.height + overlap_}} {}

  /// One for each square, named by the pixel at its lower right.
  const Tile& squares() const { return squares_; }

  /// In the picture, for a place from (0, 0) to (1, 1) within a square.
  Vec2 place(int square, const Vec2& within) const {
    return squares_.pixel(square).centre() + within - Vec2(overlap_ > 0 ? 1 : 0.5f);
  }

  /// Calls `visit(pixel, corner)` for each pixel of the tile that a square counts toward.
  template <class Visit>
  void for_pixels_of(int square, const Visit& visit) const {
    for (int corner = 0; corner < (overlap_ > 0 ? 4 : 1); ++corner) {
      const int column = square % squares_.size.width - overlap_ + (corner & 1);
      const int row = square / squares_.size.width - overlap_ + (corner >> 1);
      if (column >= 0 && row >= 0 && column < tile_.size.width && row < tile_.size.height)
        visit(row * tile_.size.width + column, corner);
    }
  }

  float weight(int corner, const Vec2& within) const {
    return overlap_ == 0 ? 1
                         : (corner & 1 ? within.x : 1 - within.x) * (corner & 2 ? within.y : 1 - within.y);
  }

 private:
  Tile tile_;
  int overlap_;
  Tile squares_;
};

}  // namespace scarp
