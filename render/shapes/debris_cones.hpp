// Scree that has fallen from cliffs, and lies against their feet in cones.
#pragma once

#include <optional>

#include "scarp/core/grid.hpp"
#include "scarp/render/maths/vectors.hpp"

namespace scarp {

class DebrisCones {
 public:
  /// Lengths are in the unit of the heights.
  struct Recipe {
    float cell;      ///< From one sample to the next.
    float repose;    ///< The usual slope at an apex. It eases toward the toe.
    float thickest;  ///< Under the tallest cliff.
    float reach;     ///< From apex to toe, at most.
    float water;     ///< No cone goes below this height.
  };

  DebrisCones(const Grid<float>& heights, const Recipe& recipe);

  struct Surface {
    float height;     ///< Beyond a cone's edge, it dives under the ground.
    float freshness;  ///< From 0 to 1. It is greatest near an apex.
  };

  /// `share` is as for `lookup`. It is empty far from any cone.
  std::optional<Surface> at(const Vec2& share) const;

 private:
  Grid<Vec3> cones_;  ///< A `Surface`, and the share of the samples nearby that lie on a cone.
};

}  // namespace scarp
