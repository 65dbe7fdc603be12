#pragma once

#include "scarp/core/terrain.hpp"

namespace scarp {

/// Stretches a smooth membrane over every hole. Other samples stay as they are; there must be one.
void fill_holes(Grid<float>& heights, Domain domain);

}  // namespace scarp
