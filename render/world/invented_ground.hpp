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
    float detail = 0;
    Rock rock = Rock::granite;
    bool is_generated = false;  ///< A survey's spires, knolls and scree are real, and are left as they are.

    bool operator==(const Plan&) const = default;
  };

  /// The solid has no holes.
  InventedGround(std::shared_ptr<const Land> land, std::shared_ptr<const Solid> solid, const Plan& plan);

  /// How far it may stand above the terrain.
  float headroom() const { return headroom_; }

  const ReliefRecipe& recipe() const { return relief_.recipe(); }

  /// The point that stands for an x and y, with no normal. What a mesh of that cell cannot hold is left out.
  PatchPoint at(const Vec2& place, float mesh_cell) const;

 private:
  struct Weathered {
    float height;
    Vec2 smoothed;              ///< As in `smoothed_`.
    std::optional<float> core;  ///< As in `unspired_`.
  };

  /// `cell` is the heights' own, in metres.
  /// The `ground` with its spires and horns worn, given its height without them and when it is blurred.
  float blunted(float ground, float unspired, float smoothed) const;
  void wear_down(const Grid<float>& heights, float cell);

  float worn_height(const Vec2& place) const;
  /// `worn` is at its `worn_height`.
  Slope slope_at(const Vec3& worn, float step) const;
  float softened_height(const Vec2& place) const;
  /// The z at a `place` that shows the terrain at `source`, when its knolls, spires and horns have gone.
  Weathered weathered(const Vec2& place, const Vec2& source, float steepest, float water) const;
  /// Lowers a narrow summit of level beds to the hard one that caps it.
  void cap(PatchPoint& point, float core) const;
  /// Raises a point that is under a cone of scree by a `share` of the way to its surface.
  void bury(PatchPoint& point, float share) const;

  std::shared_ptr<const Land> land_;
  std::shared_ptr<const Solid> solid_;
  FineRelief relief_;
  float headroom_;
  Grid<float> unspired_;  ///< What stands above it is a needle or a blade. It may be empty.
  Grid<float> wear_;      ///< As `knoll_wear` gives it. It may be empty.
  Grid<Vec2> smoothed_;   ///< The z and the slope of `FineRelief::Smoothed`.
  std::optional<DebrisCones> cones_;
};

}  // namespace scarp
