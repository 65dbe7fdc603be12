// What the audit's `direction` and `lattice` checks look for, worked out with no seeds as smooth misfits.
#pragma once

#include <vector>

#include "scarp/gen/subdivision/scheme.hpp"

namespace scarp::search {

/// For a square lattice whose points are replaced by mirror images. Each misfit is over what is tolerated.
void add_isotropy(const Scheme& scheme, double hurst, std::vector<double>& misfits);

}  // namespace scarp::search
