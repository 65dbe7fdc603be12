#pragma once

#include "scarp/core/terrain.hpp"

namespace scarp {

/// How far each sample is from the outline where `inside` passes ½: positive within it, in halves of the
/// longer side, or in a sphere's radii. Empty if there is no outline.
Grid<float> signed_distance(const Grid<float>& inside, Domain domain, bool tile);

}  // namespace scarp
