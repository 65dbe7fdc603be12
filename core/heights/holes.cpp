// Laplace's equation by cascade: fill a half-size copy, take that as the first guess, and relax.
#include "scarp/core/heights/holes.hpp"

#include <algorithm>
#include <cmath>

namespace scarp {
namespace {

constexpr int sweeps = 40;

/// The mean of each 2×2 block's known samples.
Grid<float> halved(const Grid<float>& heights) {
  Grid<float> half({(heights.width() + 1) / 2, (heights.height() + 1) / 2});
  for (int y = 0; y < half.height(); ++y) {
    for (int x = 0; x < half.width(); ++x) {
      double sum = 0;
      int known = 0;
      for (int corner = 0; corner < 4; ++corner) {
        const float height = heights(std::min(2 * x + corner % 2, heights.width() - 1),
                                     std::min(2 * y + corner / 2, heights.height() - 1));
        if (std::isnan(height)) continue;
        sum += height;
        ++known;
      }
      half(x, y) = known > 0 ? static_cast<float>(sum / known) : NAN;
    }
  }
  return half;
}

}  // namespace

void fill_holes(Grid<float>& heights, Domain domain) {
  const int last_x = heights.width() - 1;
  const int last_y = heights.height() - 1;
  std::vector<std::pair<int, int>> holes;
  for (int y = 0; y <= last_y; ++y) {
    for (int x = 0; x <= last_x; ++x) {
      if (std::isnan(heights(x, y))) holes.emplace_back(x, y);
    }
  }
  if (holes.empty() || holes.size() == heights.size().area()) return;

  Grid<float> guess = halved(heights);
  fill_holes(guess, domain);
  for (const auto& [x, y] : holes) heights(x, y) = guess(x / 2, y / 2);

  const bool wraps = domain == Domain::sphere;
  for (int sweep = 0; sweep < sweeps; ++sweep) {
    for (const auto& [x, y] : holes) {
      const double west = heights(x > 0 ? x - 1 : (wraps ? last_x : 0), y);
      const double east = heights(x < last_x ? x + 1 : (wraps ? 0 : last_x), y);
      heights(x, y) = static_cast<float>(
          (west + east + heights(x, std::max(y - 1, 0)) + heights(x, std::min(y + 1, last_y))) / 4);
    }
  }
}

}  // namespace scarp
