// The noise that gives cloud its cauliflower: balls packed at random, in a block that repeats.
#pragma once

#include "scarp/render/maths/voxels.hpp"

namespace scarp {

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
