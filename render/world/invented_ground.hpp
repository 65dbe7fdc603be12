// The ground that `surface.detail` makes of a terrain: worn down, gullied, craggy and strewn with scree. It
// is a function of place alone.
#pragma once

#include <optional>

#include "scarp/render/shapes/debris_cones.hpp"
#include "scarp/render/shapes/fine_relief.hpp"
#include "scarp/render/shapes/patches.hpp"
#include "scarp/render/world/land.hpp"

namespace scarp {

class InventedGround {
 public:
  struct Plan {
    float detail;
    Rock rock;
    bool is_generated;  ///< A survey's spires, knolls and scree are real, and are left as they are.
  };

  /// The land and the solid, which has no holes, must outlast this.
  InventedGround(const Land& land, const Solid& solid, const Plan& plan);

  float strength() const { return relief_.recipe().strength; }

  /// How far it may stand above the terrain.
  float headroom() const { return headroom_; }

  /// The point that stands for an x and y, with no normal. What a mesh of that cell cannot hold is left out.
  PatchPoint at(const Vec2& place, float mesh_cell) const;

 private:
  /// `cell` is the heights' own, in metres.
  void wear_down(const Grid<float>& heights, float cell);

  float worn_height(const Vec2& place) const;
  /// `worn` is at its `worn_height`.
  Slope slope_at(const Vec3& worn, float step) const;
  float softened_height(const Vec2& place) const;
  /// Raises a point that is under a cone of scree by a `share` of the way to its surface.
  void bury(PatchPoint& point, float share) const;

  const Land& land_;
  const Solid& solid_;
  FineRelief relief_;
  float headroom_;
  Grid<float> ceiling_;  ///< What would stand above it, as a needle or a blade, has fallen. It may be empty.
  Grid<float> wear_;     ///< As `knoll_wear` gives it. It may be empty.
  Grid<Vec2> smoothed_;  ///< The z and the slope of `FineRelief::Smoothed`.
  std::optional<DebrisCones> cones_;
};

}  // namespace scarp
