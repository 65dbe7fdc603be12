// A scene's cloud and mist, from metres to the lengths of a land.
#pragma once

#include "scarp/render/media/cloud_layer.hpp"
#include "scarp/render/media/mist.hpp"
#include "scarp/render/world/world_plan.hpp"

namespace scarp {

CloudLayer cloud_layer(const PlanarPlan& plan, const Land& land);
Mist::Depth mist_depth(const MistSettings& mist, const Land& land);

}  // namespace scarp
