// Values on a lattice in three dimensions.
#pragma once

#include <span>
#include <vector>

#include "scarp/render/maths/vectors.hpp"

namespace scarp {

/// It repeats along each axis, and its sides are powers of two.
class Voxels {
 public:
  Voxels(int side, int layers)
      : side_(side), layers_(layers), values_(std::size_t{1} * side * side * layers) {}

  int side() const { return side_; }
  int layers() const { return layers_; }

  float& operator()(int x, int y, int z) { return values_[column(x, y) + z]; }
  float operator()(int x, int y, int z) const { return values_[column(x, y) + z]; }

  std::span<float> values() { return values_; }
  std::span<const float> values() const { return values_; }
  std::uint32_t index(const Imath::V3i& cell) const { return column(cell.x, cell.y) + cell.z; }
  Imath::V3i place(std::uint32_t index) const {
    const auto at = static_cast<int>(index);
    return {at / layers_ % side_, at / layers_ / side_, at % layers_};
  }

  /// Trilinear, at a place in cells.
  float at(const Vec3& place) const {
    using Four [[gnu::vector_size(16)]] = float;
    const Vec3 corner(std::floor(place.x), std::floor(place.y), std::floor(place.z));
    const Imath::V3i first(corner);
    const Vec3 within = place - corner;
    const std::array columns = {column(first.x, first.y), column(first.x + 1, first.y),
                                column(first.x, first.y + 1), column(first.x + 1, first.y + 1)};
    const auto layer = [&](int z) {
      const float* values = &values_[z & (layers_ - 1)];
      return Four{values[columns[0]], values[columns[1]], values[columns[2]], values[columns[3]]};
    };
    const Four up = blend(layer(first.z), layer(first.z + 1), within.z);
    return blend(blend(up[0], up[1], within.x), blend(up[2], up[3], within.x), within.y);
  }

 private:
  std::size_t column(int x, int y) const {
    return static_cast<std::size_t>((y & (side_ - 1)) * side_ + (x & (side_ - 1))) * layers_;
  }

  int side_;
  int layers_;
  std::vector<float> values_;
};

}  // namespace scarp
