// Where woods stand, and how their kind, age and density follow the ground.
#pragma once

#include "scarp/render/settings.hpp"
#include "scarp/render/surfaces/site.hpp"
#include "scarp/render/surfaces/surface.hpp"

namespace scarp {

class Woodland {
 public:
  Woodland(const SurfaceSettings& surface, const ForestSettings& forest);

  /// `soil` is the share of the ground that trees can grow on.
  Stand stand_on(const Site& at, float soil) const;

  /// As `Stand::thicket`. Bushes fill gullies, fringe shores, and climb a little above the trees.
  float thicket_on(const Site& at, float soil) const;

  /// The altitude above which there is not even a stray tree.
  float highest() const { return treeline_ + 5 * altitude_step; }

 private:
  float density_;
  float conifers_;
  float treeline_;
  float stray_trees_;
  float closure_;
  float steepest_;
};

}  // namespace scarp
