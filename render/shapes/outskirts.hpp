#pragma once

#include "scarp/core/grid.hpp"

namespace scarp {

/// Fills the holes that touch the raster's edge with scenery: the ground inside, mirrored in its outline.
/// A clipped terrain then runs on into its surround. Holes that the ground encloses stay.
void add_outskirts(Grid<float>& heights);

}  // namespace scarp
