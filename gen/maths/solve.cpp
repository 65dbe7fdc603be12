#include "scarp/gen/maths/solve.hpp"

#include <algorithm>
#include <cmath>

namespace scarp {

std::vector<double> solve(std::vector<std::vector<double>> rows) {
  const std::size_t count = rows.size();
  for (std::size_t column = 0; column < count; ++column) {
    std::swap(rows[column],
              *std::ranges::max_element(rows.begin() + column, rows.end(), {},
                                        [&](const auto& row) { return std::abs(row[column]); }));
    for (std::size_t other = 0; other < count; ++other) {
      if (other == column) continue;
      const double multiple = rows[other][column] / rows[column][column];
      for (std::size_t n = column; n <= count; ++n) rows[other][n] -= multiple * rows[column][n];
    }
  }
  std::vector<double> solution(count);
  for (std::size_t n = 0; n < count; ++n) solution[n] = rows[n][count] / rows[n][n];
  return solution;
}

}  // namespace scarp
