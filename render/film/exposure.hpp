#pragma once

#include "scarp/render/film/tone.hpp"
#include "scarp/render/maths/tiles.hpp"
#include "scarp/render/render.hpp"
#include "scarp/render/views/view.hpp"

namespace scarp {

/// Samples one tile of the view into each layer that the film has.
void expose(const View& view, const ImageSettings& image, const ToneCurve& tone, const Tile& tile,
            Film& film);

}  // namespace scarp
