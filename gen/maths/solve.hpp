#pragma once

#include <vector>

namespace scarp {

/// Solves equations whose last column is the right-hand side. A library's solver would round differently
/// with each instruction set.
std::vector<double> solve(std::vector<std::vector<double>> rows);

}  // namespace scarp
