// Coordinates on a figure: a map's frame, a block's axes and a planet's graticule.
#pragma once

#include <string>

#include "scarp/render/marks/board.hpp"
#include "scarp/render/marks/overlook.hpp"

namespace scarp {

/// Ticks below and to the left. `in_degrees` needs a terrain on a planet.
void draw_map_frame(Board& board, const Overlook& overlook, bool in_degrees, bool has_grid);

/// x and y along the near edges of the floor, and height up the corner that is furthest left.
void draw_block_axes(Board& board, const Overlook& overlook, const std::string& height_title);

/// Meridians and parallels `step` degrees apart.
void draw_graticule(Board& board, const Overlook& overlook, double step, const Pen& pen);
void label_graticule(Board& board, const Overlook& overlook, double step);

}  // namespace scarp
