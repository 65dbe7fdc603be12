// A film cut into tiles, the unit of parallel work, of adaptive sampling and of checkpoints.
#pragma once

#include "scarp/core/grid.hpp"
#include "scarp/render/maths/vectors.hpp"

namespace scarp {

struct Pixel {
  int column;
  int row;

  Vec2 centre() const { return {static_cast<float>(column) + 0.5f, static_cast<float>(row) + 0.5f}; }
};

/// A rectangle of pixels.
struct Tile {
  int left;
  int top;
  Size size;

  /// Counting along its rows.
  Pixel pixel(int index) const { return {left + index % size.width, top + index / size.width}; }

  Tile within(const Tile& other) const {
    const int x = std::max(left, other.left);
    const int y = std::max(top, other.top);
    return {x,
            y,
            {std::max(std::min(left + size.width, other.left + other.size.width) - x, 0),
             std::max(std::min(top + size.height, other.top + other.size.height) - y, 0)}};
  }
};

class FilmTiles {
 public:
  static constexpr int side = 16;

  explicit FilmTiles(Size picture) : picture_(picture), across_((picture.width + side - 1) / side) {}

  int count() const { return across_ * ((picture_.height + side - 1) / side); }

  Tile operator[](int index) const {
    return Tile{index % across_ * side, index / across_ * side, {side, side}}.within({0, 0, picture_});
  }

 private:
  Size picture_;
  int across_;
};

}  // namespace scarp
