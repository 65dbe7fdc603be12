// The noise that gives cloud its cauliflower: balls packed at random, in a block that repeats.
#pragma once

#include <span>
#include <vector>

#include "scarp/render/maths/vectors.hpp"

namespace scarp {

/// Values on a lattice that repeats along each axis. Its sides are powers of two.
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
    const Imath::V3i first = cell_at(place);
    const Vec3 within = place - Vec3(first);
    const int low = first.z & (layers_ - 1);
    const int high = (first.z + 1) & (layers_ - 1);
    const auto up = [&](int east, int north) {
      const float* values = &values_[column(first.x + east, first.y + north)];
      return blend(values[low], values[high], within.z);
    };
    return blend(blend(up(0, 0), up(1, 0), within.x), blend(up(0, 1), up(1, 1), within.x), within.y);
  }

 private:
  std::size_t column(int x, int y) const {
    return static_cast<std::size_t>((y & (side_ - 1)) * side_ + (x & (side_ - 1))) * layers_;
  }

  int side_;
  int layers_;
  std::vector<float> values_;
};

class Billows {
 public:
  static const Billows& shared();

  /// The block holds this many of its larger billows along a side.
  static constexpr int across = 8;

  /// How far a surface is pushed out, by billows about 1 across and others under half that. Its mean is 0.
  float at(const Vec3& place) const { return voxels_.at(place * cells_per_billow); }

 private:
  static constexpr int cells_per_billow = 8;

  Billows();

  Voxels voxels_;
};

/// Keeps the surface where `field` is 0, and makes each value about its distance from there. No value is
/// further from its neighbour than a `cell` is long. The top and the bottom do not join.
Voxels as_distances(const Voxels& field, const Vec3& cell);

}  // namespace scarp
