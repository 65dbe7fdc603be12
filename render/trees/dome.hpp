// The form that most trees but conifers share: leafy clumps, each at the end of a limb.
#pragma once

#include "scarp/render/trees/species.hpp"

namespace scarp {

/// Lengths are in heights of the tree.
struct Dome {
  Crown crown;
  float leaf_area;  ///< Of one side.
  float trunk_radius;
  int clumps = 46;
  float clump_radius = 0.164f;  ///< The least, as a share of the crown's.
  float clump_height = 0.7f;    ///< Beside its width.
  float underside = 0.65f;      ///< How far clumps reach below the widest part, beside how far they do above.
  float leaf_shape = 0.8f;      ///< Width over length.
  float droop = 0.3f;           ///< Of its sprigs.
};

void grow_dome(TreeBuilder& tree, const Dome& dome);

}  // namespace scarp
