#include "scarp/gen/fields/stein_embedding.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "scarp/core/limits.hpp"
#include "scarp/gen/maths/fourier.hpp"

namespace scarp {
namespace {

/// Stein's covariance, in his notation. Distances are in diagonals of the raster.
struct Covariance {
  explicit Covariance(double h)
      : hurst(h),
        range(h <= 0.75 ? 1 : 2),
        beta(h <= 0.75 ? 0 : 2 * h * (2 - 2 * h) / 18),
        c2(h - 2 * beta),
        c0(1 + beta - c2) {}

  double at_squared(double squared) const {
    if (squared >= range * range) return 0;
    if (squared <= 1) return c0 + c2 * squared - portable::pow(squared, hurst);
    const double r = std::sqrt(squared);
    return beta * (range - r) * (range - r) * (range - r) / r;
  }

  double hurst;
  double range;
  double beta;
  double c2;
  double c0;
};

}  // namespace

SteinEmbedding stein_embedding(Size raster, double hurst) {
  const Covariance covariance(hurst);
  const Point sides{raster.width - 1.0, raster.height - 1.0};
  const double diagonal_squared = sides.x * sides.x + sides.y * sides.y;
  const double reach = covariance.range * std::sqrt(diagonal_squared);
  const Size torus{Fourier::quick_length(static_cast<int>(std::ceil(reach + sides.x))),
                   Fourier::quick_length(static_cast<int>(std::ceil(reach + sides.y)))};
  const Size quadrant{torus.width / 2 + 1, torus.height / 2 + 1};
  require_memory(32.0 * static_cast<double>(quadrant.area()),
                 fmt::format("a {}×{} fbm terrain", raster.width, raster.height));

  SteinEmbedding embedding{torus, Grid<double>(quadrant), std::sqrt(2 * covariance.c2 / diagonal_squared)};
  const auto column = [&](int x, std::span<Complex> values) {
    const double share = (x == 0 || 2 * x == torus.width ? 1 : 2) / static_cast<double>(torus.area());
    for (int y = 0; y < quadrant.height; ++y) {
      double translates = 0;
      for (const double dx : {x, torus.width - x}) {
        for (const double dy : {y, torus.height - y}) {
          translates += covariance.at_squared((dx * dx + dy * dy) / diagonal_squared);
        }
      }
      values[y] = values[(torus.height - y) % torus.height] = {share * translates, 0};
    }
  };
  sum_waves(torus, quadrant.height, column, [&](int ky, std::span<const double> row) {
    std::copy_n(row.begin(), quadrant.width, embedding.variances.row(ky).begin());
  });
  return embedding;
}

}  // namespace scarp
