// Hard beds that crop out of a slope, as ledges and cliffs that run across it.
#pragma once

#include "scarp/render/shapes/invented_relief.hpp"

namespace scarp {

struct HardBeds {
  float spacing;                     ///< Metres.
  Span halves;                       ///< Half a bed's thickness, in spacings.
  float sway;                        ///< Up and down, in spacings.
  float hiding;                      ///< How readily debris buries one.
  float sheerness;                   ///< 1 for a plumb face, and more for an overhang.
  bool are_in_massive_rock = false;  ///< As dykes and sills, which are more broken than beds.
};
inline constexpr HardBeds ledge_formers{17, {0.07f, 0.2f}, 0.07f, 0.8f, 1.2f};
inline constexpr HardBeds cliff_formers{70, {0.1f, 0.22f}, 0.02f, 0.12f, 0.8f, true};

/// Adds them to the `relief` at a `place`, in metres. `gradient` is the slope's, and `cell` the mesh's. Gives
/// 1 on a bed's face, and 0 off it.
float add_rimrock(const ReliefRecipe& recipe, const HardBeds& beds, const Vec3& place, const Vec2& gradient,
                  float cell, ReliefOffset& relief);

/// Where beds are level, what stands above the broad `core` of a summit is stripped to the next hard bed,
/// which leaves a flat top. Gives the metres that a point at that `height` loses.
float loss_over_caprock(const ReliefRecipe& recipe, float height, float core);

}  // namespace scarp
