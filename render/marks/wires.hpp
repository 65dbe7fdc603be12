// A wireframe's cells as lines, with the hidden parts removed.
#pragma once

#include "scarp/render/marks/board.hpp"
#include "scarp/render/marks/overlook.hpp"

namespace scarp {

void draw_wires(Board& board, const Overlook& overlook, const WireframeSettings& settings, Base base);

}  // namespace scarp
