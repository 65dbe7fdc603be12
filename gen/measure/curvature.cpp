#include "scarp/gen/measure/curvature.hpp"

#include <algorithm>
#include <cmath>

#include "scarp/gen/maths/portable.hpp"

namespace scarp {
namespace {

constexpr double smoothing_reach = 4;  // In deviations.

void smooth(const float* __restrict from, std::ptrdiff_t stride, float unit, std::span<const float> weights,
            std::span<float> smoothed) {
  float* __restrict to = smoothed.data();
  const std::ptrdiff_t count = std::ssize(smoothed);
  const float centre = weights[0];
  for (std::ptrdiff_t n = 0; n < count; ++n) to[n] = centre * from[n];
  for (int step = 1; step < std::ssize(weights); ++step) {
    const float weight = weights[step];
    for (std::ptrdiff_t n = 0; n < count; ++n)
      to[n] += weight * (from[n - step * stride] + from[n + step * stride]);
  }
  for (std::ptrdiff_t n = 0; unit != 1 && n < count; ++n) to[n] *= unit;
}

void add_products(float* __restrict sums, std::span<const float> a, std::span<const float> b) {
  for (std::size_t n = 0; n < a.size(); ++n) sums[n] += a[n] * b[n];
}

}  // namespace

std::vector<float> smoothing_weights(double scale) {
  const auto density = [=](long step) { return portable::exp(-0.5 * (step / scale) * (step / scale)); };
  const long reach = std::lround(smoothing_reach * scale);
  double sum = 0;
  for (long step = -reach; step <= reach; ++step) sum += density(step);
  std::vector<float> weights;
  for (long step = 0; step <= reach; ++step) weights.push_back(static_cast<float>(density(step) / sum));
  return weights;
}

CurvatureSums::CurvatureSums(Size inside) { sums_.fill(Grid<float>(inside)); }

void CurvatureSums::add(const Grid<float>& heights, float unit, std::span<const float> smoothing) {
  const int border = (heights.width() - size().width) / 2;
  const int width = size().width;
  std::vector<float> down(heights.width());
  Grid<float> recent({width + 2, 3});  // The last three smoothed rows.
  Grid<float> work({width, 4});
  float* xx = work.row(0).data();
  float* xy = work.row(1).data();
  float* yy = work.row(2).data();
  float* known = work.row(3).data();

  for (int next = 0; next < size().height + 2; ++next) {
    smooth(heights.row(border - 1 + next).data(), heights.width(), unit, smoothing, down);
    smooth(&down[border - 1], 1, 1, smoothing, recent.row(next % 3));
    if (next < 2) continue;
    const int y = next - 2;
    const float* above = &recent(1, y % 3);
    const float* here = &recent(1, (y + 1) % 3);
    const float* below = &recent(1, next % 3);
    for (int x = 0; x < width; ++x) xx[x] = (here[x - 1] - here[x]) + (here[x + 1] - here[x]);
    for (int x = 0; x < width; ++x) yy[x] = (above[x] - here[x]) + (below[x] - here[x]);
    for (int x = 0; x < width; ++x)
      xy[x] = ((below[x + 1] - below[x - 1]) - (above[x + 1] - above[x - 1])) / 4;
    // A hole that spoils hxx or hyy spoils hxy too, since its corners are smoothed from more samples.
    for (int x = 0; x < width; ++x) known[x] = std::isnan(xy[x]) ? 0 : 1;
    for (float* values : {xx, xy, yy}) {
      for (int x = 0; x < width; ++x) values[x] = known[x] == 0 ? 0 : values[x];
    }
    add(0, y, {work.row(0), work.row(1), work.row(2)});
    add_products(&sums_[count](0, y), work.row(3), work.row(3));
  }
}

void CurvatureSums::add(int x, int y, const CurvatureRow& row) {
  add_products(&sums_[xx_xx](x, y), row.xx, row.xx);
  add_products(&sums_[xx_xy](x, y), row.xx, row.xy);
  add_products(&sums_[xx_yy](x, y), row.xx, row.yy);
  add_products(&sums_[xy_xy](x, y), row.xy, row.xy);
  add_products(&sums_[xy_yy](x, y), row.xy, row.yy);
  add_products(&sums_[yy_yy](x, y), row.yy, row.yy);
}

void CurvatureSums::add(const CurvatureSums& other) {
  const auto [width, height] = other.size();
  for (int plane = 0; plane < planes; ++plane) {
    for (int y = 0; y < size().height; ++y) {
      const float* from = other.sums_[plane].row(y % height).data();
      for (int start = 0; start < size().width; start += width) {
        float* to = &sums_[plane](start, y);
        for (int x = 0, end = std::min(width, size().width - start); x < end; ++x) to[x] += from[x];
      }
    }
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
  CurvatureSums result({size().height, size().width});
  constexpr std::array<Plane, planes> exchanged = {yy_yy, xy_yy, xx_yy, xy_xy, xx_xy, xx_xx, count};
  for (int plane = 0; plane < planes; ++plane) {
    for (int y = 0; y < size().height; ++y) {
      for (int x = 0; x < size().width; ++x) result.sums_[exchanged[plane]](y, x) = sums_[plane](x, y);
    }
  }
  return result;
}

}  // namespace scarp
