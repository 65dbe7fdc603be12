// Terrains laid flat.
#pragma once

#include "scarp/render/views/view.hpp"

namespace scarp {

/// A plane, lit by the rule of hill shading.
std::unique_ptr<View> shaded_map(const ViewPlan& plan, const World& world);

enum class MapLight {
  as_it_falls,
  levelled,  ///< Level ground in the open keeps its colour.
};

/// A plane, path-traced from straight above.
std::unique_ptr<View> traced_map(const ViewPlan& plan, const World& world, MapLight light);

std::unique_ptr<View> world_map(const ViewPlan& plan, const World& world);

}  // namespace scarp
