#include "scarp/gen/maths/blur.hpp"

#include <algorithm>
#include <cmath>

#include "scarp/core/parallel.hpp"
#include "scarp/gen/maths/sphere.hpp"

namespace scarp {
namespace {

/// Weights from −reach to reach, which sum to 1.
std::vector<float> kernel(double sigma, int max_reach) {
  const int reach = static_cast<int>(std::min<double>(std::ceil(blur_reach * sigma), max_reach));
  std::vector<float> weights;
  double sum = 0;
  for (int n = -reach; n <= reach; ++n) {
    weights.push_back(n == 0 ? 1 : static_cast<float>(portable::exp(-n * n / (2 * sigma * sigma))));
    sum += weights.back();
  }
  for (float& weight : weights) weight = static_cast<float>(weight / sum);
  return weights;
}

void add_scaled(std::span<float> sums, float weight, const float* values) {
  for (std::size_t n = 0; n < sums.size(); ++n) sums[n] += weight * values[n];
}

/// The blur of `value(height)`, taken as zero beyond the edges.
template <class Function>
Grid<float> convolved(const Grid<float>& heights, Domain domain, double sigma, Function value) {
  const int width = heights.width();
  const int rows = heights.height();
  const bool sphere = domain == Domain::sphere;
  const std::vector<float> down = kernel(sigma, rows);
  const int reach_down = static_cast<int>(down.size()) / 2;
  Grid<float> result(heights.size());
  parallel_for(rows, [&](int y) {
    const std::vector<float> across =
        sphere ? kernel(sigma / latitude_of(y, rows).cos, (width - 1) / 2) : kernel(sigma, width);
    const int reach = static_cast<int>(across.size()) / 2;
    std::vector<float> line(width + 2 * reach);
    for (int from = std::max(0, y - reach_down); from <= std::min(rows - 1, y + reach_down); ++from) {
      const float weight = down[from - y + reach_down];
      const std::span<const float> row = heights.row(from);
      for (int x = 0; x < width; ++x) line[reach + x] += weight * value(row[x]);
    }
    if (sphere) {
      std::copy_n(line.begin() + width, reach, line.begin());
      std::copy_n(line.begin() + reach, reach, line.begin() + reach + width);
    }
    for (std::size_t n = 0; n < across.size(); ++n) add_scaled(result.row(y), across[n], &line[n]);
  });
  return result;
}

}  // namespace

Grid<float> blurred(const Grid<float>& heights, Domain domain, double sigma) {
  Grid<float> sums = convolved(heights, domain, sigma, [](float h) { return std::isnan(h) ? 0.0F : h; });
  const Grid<float> weights =
      convolved(heights, domain, sigma, [](float h) { return std::isnan(h) ? 0.0F : 1.0F; });
  for (std::size_t n = 0; n < sums.values().size(); ++n) {
    const float height = heights.values()[n];
    sums.values()[n] = std::isnan(height) ? height : sums.values()[n] / weights.values()[n];
  }
  return sums;
}

}  // namespace scarp
