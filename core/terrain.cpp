#include "scarp/core/terrain.hpp"

#include <algorithm>
#include <limits>

#include "scarp/core/error.hpp"
#include "scarp/core/parallel.hpp"

namespace scarp {

HeightRange height_range(const Grid<float>& heights) {
  constexpr float infinity = std::numeric_limits<float>::infinity();
  // std::min and std::max keep their first argument when the second is NaN.
  const auto joined = [](HeightRange a, HeightRange b) {
    return HeightRange{std::min(a.min, b.min), std::max(a.max, b.max)};
  };
  std::vector<HeightRange> rows(heights.height());
  parallel_for(heights.height(), [&](int y) {
    HeightRange row{infinity, -infinity};
    for (const float height : heights.row(y)) row = joined(row, {height, height});
    rows[y] = row;
  });
  HeightRange range{infinity, -infinity};
  for (const HeightRange row : rows) range = joined(range, row);
  if (range.min > range.max) refuse("the terrain has no heights: every sample is missing");
  return range;
}

}  // namespace scarp
