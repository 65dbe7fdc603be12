#pragma once

#include "scarp/render/scene.hpp"

namespace scarp {

/// The terrain as the scene's view draws it: repeated, in the domain that the view needs, and with
/// `sea_level` set if and only if there is water.
Terrain staged(const Scene& scene, Terrain terrain);

}  // namespace scarp
