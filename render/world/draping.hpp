// From a scene's [drape] to colours on its terrain.
#pragma once

#include <memory>

#include "scarp/render/scene.hpp"
#include "scarp/render/surfaces/drape.hpp"

namespace scarp {

/// The most texels along the terrain's longer side that the scene's picture can show.
int drape_side(const Scene& scene);

/// Null if `source` names nothing. Its parameters are references, as `Kept` passes them.
std::shared_ptr<const Drape> make_drape(const std::shared_ptr<const Terrain>& terrain,
                                        const DrapeSource& source, const std::optional<float>& sea,
                                        const int& side);

}  // namespace scarp
