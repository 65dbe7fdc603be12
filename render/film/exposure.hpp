#pragma once

#include "scarp/render/maths/tiles.hpp"
#include "scarp/render/render.hpp"
#include "scarp/render/views/view.hpp"

namespace scarp {

/// Samples one tile of the view into each layer that the film has.
void expose(const View& view, const ImageSettings& image, const Tile& tile, Film& film);

}  // namespace scarp
