// A film cut into tiles, the unit of parallel work, of adaptive sampling and of checkpoints.
#pragma once

#include <algorithm>

#include "scarp/render/render.hpp"

namespace scarp {

struct Tile {
  int left;
  int top;
  Size size;
};

class Tiles {
 public:
  static constexpr int side = 16;

  explicit Tiles(Size picture) : picture_(picture), across_((picture.width + side - 1) / side) {}

  int count() const { return across_ * ((picture_.height + side - 1) / side); }

  Tile operator[](int index) const {
    const int left = index % across_ * side;
    const int top = index / across_ * side;
    return {left, top, {std::min(side, picture_.width - left), std::min(side, picture_.height - top)}};
  }

 private:
  Size picture_;
  int across_;
};

}  // namespace scarp
