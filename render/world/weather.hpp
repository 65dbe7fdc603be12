// A scene's cloud and mist, from metres to the lengths of a land.
#pragma once

#include "scarp/render/media/cloud_layer.hpp"
#include "scarp/render/media/mist.hpp"
#include "scarp/render/world/world.hpp"

namespace scarp {

CloudLayer cloud_layer(const CloudSettings& clouds, const Land& land, Base base,
                       const CameraSettings& camera);

Mist::Depth mist_depth(const MistSettings& mist, const Land& land);

/// A sentence for each way in which the picture is probably not what was meant.
std::vector<std::string> weather_doubts(const Scene& scene, const World& world);

}  // namespace scarp
