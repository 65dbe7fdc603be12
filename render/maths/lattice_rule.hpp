// Where a run of samples falls within a pixel. When their number is known, the most even lattice of that many
// points finds an edge better than Sobol's sequence does. A random shift keeps it unbiased.
#pragma once

#include "scarp/render/maths/vectors.hpp"

namespace scarp {

class LatticeRule {
 public:
  /// Takes time in the square of `count`.
  explicit LatticeRule(int count) : count_(count) {
    int widest = 0;
    for (int stride = 1; 2 * stride <= count; ++stride) {
      int closest = count * count;
      for (int index = 1; index < count; ++index) {
        const int across = std::min(index, count - index);
        const int down = std::min(index * stride % count, count - index * stride % count);
        closest = std::min(closest, across * across + down * down);
      }
      if (closest > widest) std::tie(widest, stride_) = std::pair(closest, stride);
    }
  }

  /// A point of the unit square.
  Vec2 at(int index, const Vec2& shift) const {
    const Vec2 place = shift + Vec2(Imath::V2i(index, index * stride_)) / static_cast<float>(count_);
    return place - Vec2(std::floor(place.x), std::floor(place.y));
  }

 private:
  int count_;
  int stride_ = 1;
};

}  // namespace scarp
