// From a scene's [drape] to colours on its terrain.
#pragma once

#include <memory>

#include "scarp/core/terrain.hpp"
#include "scarp/render/settings.hpp"
#include "scarp/render/surfaces/drape.hpp"

namespace scarp {

/// Null if `source` names nothing. Its parameters are references, as `Memoized` passes them.
std::shared_ptr<const Drape> make_drape(const std::shared_ptr<const Terrain>& terrain,
                                        const DrapeSource& source, const std::optional<float>& sea,
                                        const int& side);

}  // namespace scarp
