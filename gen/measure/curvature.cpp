#include "scarp/gen/measure/curvature.hpp"

#include <algorithm>
#include <cmath>

#include "scarp/gen/measure/creases.hpp"

namespace scarp {
namespace {

/// A Gaussian of deviation 1 at 0 to 4 samples, scaled to sum to 1.
constexpr std::array<float, 5> gaussian = {0.39894347F, 0.24197145F, 0.05399113F, 0.00443186F, 0.00013383F};
constexpr int reach = 4;

void smooth(const float* __restrict from, std::ptrdiff_t stride, float scale, std::span<float> to) {
  for (std::ptrdiff_t n = 0; n < std::ssize(to); ++n) {
    float sum = gaussian[0] * from[n];
    for (int step = 1; step <= reach; ++step)
      sum += gaussian[step] * (from[n - step * stride] + from[n + step * stride]);
    to[n] = scale * sum;
  }
}

void add_products(std::span<float> sums, const float* __restrict a, const float* __restrict b) {
  for (std::size_t n = 0; n < sums.size(); ++n) sums[n] += a[n] * b[n];
}

}  // namespace

CurvatureSums::CurvatureSums(Size surface) {
  sums_.fill(Grid<float>({surface.width - 2 * crease_border, surface.height - 2 * crease_border}));
}

void CurvatureSums::add(const Grid<float>& heights, float scale) {
  const int width = size().width;
  std::vector<float> down(heights.width());
  Grid<float> recent({width + 2, 3});  // The last three smoothed rows.
  Grid<float> work({width, 4});
  float* __restrict xx = work.row(0).data();
  float* __restrict xy = work.row(1).data();
  float* __restrict yy = work.row(2).data();
  float* __restrict known = work.row(3).data();

  for (int next = 0; next < size().height + 2; ++next) {
    smooth(heights.row(crease_border - 1 + next).data(), heights.width(), scale, down);
    smooth(&down[crease_border - 1], 1, 1, recent.row(next % 3));
    if (next < 2) continue;
    const int y = next - 2;
    const float* above = &recent(1, y % 3);
    const float* here = &recent(1, (y + 1) % 3);
    const float* below = &recent(1, next % 3);
    for (int x = 0; x < width; ++x) xx[x] = (here[x - 1] - here[x]) + (here[x + 1] - here[x]);
    for (int x = 0; x < width; ++x) yy[x] = (above[x] - here[x]) + (below[x] - here[x]);
    for (int x = 0; x < width; ++x)
      xy[x] = ((below[x + 1] - below[x - 1]) - (above[x + 1] - above[x - 1])) / 4;
    // The corners that hxy uses are smoothed from every sample that the other two use.
    for (int x = 0; x < width; ++x) known[x] = std::isnan(xy[x]) ? 0 : 1;
    for (float* values : {xx, xy, yy}) {
      for (int x = 0; x < width; ++x) values[x] = known[x] == 0 ? 0 : values[x];
    }
    add_products(sums_[xx_xx].row(y), xx, xx);
    add_products(sums_[xx_xy].row(y), xx, xy);
    add_products(sums_[xx_yy].row(y), xx, yy);
    add_products(sums_[xy_xy].row(y), xy, xy);
    add_products(sums_[xy_yy].row(y), xy, yy);
    add_products(sums_[yy_yy].row(y), yy, yy);
    add_products(sums_[count].row(y), known, known);
  }
}

void CurvatureSums::add(const CurvatureSums& other) {
  for (int plane = 0; plane < planes; ++plane) {
    const std::span<float> mine = sums_[plane].values();
    std::ranges::transform(mine, other.sums_[plane].values(), mine.begin(), std::plus());
  }
}

void CurvatureSums::average() {
  const std::span<const float> counts = sums_[count].values();
  const float enough = std::ranges::max(counts) / 2;
  for (int plane = 0; plane < count; ++plane) {
    const std::span<float> sums = sums_[plane].values();
    for (std::size_t n = 0; n < sums.size(); ++n)
      sums[n] = counts[n] > enough ? sums[n] / counts[n] : std::nanf("");
  }
}

Grid<float> CurvatureSums::total() const {
  Grid<float> totals(size());
  for (std::size_t n = 0; n < size().area(); ++n) {
    totals.values()[n] = sums_[xx_xx].values()[n] + 2 * sums_[xy_xy].values()[n] + sums_[yy_yy].values()[n];
  }
  return totals;
}

void CurvatureSums::along(Point way, Grid<float>& squares) const {
  // The second derivative is a·hxx + b·hxy + c·hyy.
  const auto a = static_cast<float>(way.x * way.x);
  const auto b = static_cast<float>(2 * way.x * way.y);
  const auto c = static_cast<float>(way.y * way.y);
  const std::array<float, count> weights = {a * a, 2 * a * b, 2 * a * c, b * b, 2 * b * c, c * c};
  std::array<const float*, count> sums{};
  for (int plane = 0; plane < count; ++plane) sums[plane] = sums_[plane].values().data();
  float* __restrict out = squares.values().data();
  for (std::size_t n = 0, area = size().area(); n < area; ++n) {
    float square = 0;
    for (int plane = 0; plane < count; ++plane) square += weights[plane] * sums[plane][n];
    out[n] = square;
  }
}

CurvatureSums CurvatureSums::transposed() const {
  CurvatureSums result({size().height + 2 * crease_border, size().width + 2 * crease_border});
  constexpr std::array<Plane, planes> exchanged = {yy_yy, xy_yy, xx_yy, xy_xy, xx_xy, xx_xx, count};
  for (int plane = 0; plane < planes; ++plane) {
    for (int y = 0; y < size().height; ++y) {
      for (int x = 0; x < size().width; ++x) result.sums_[exchanged[plane]](y, x) = sums_[plane](x, y);
    }
  }
  return result;
}

}  // namespace scarp
