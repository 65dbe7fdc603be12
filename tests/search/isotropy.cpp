#include "scarp/tests/search/isotropy.hpp"

#include <cmath>
#include <complex>
#include <numbers>
#include <numeric>

#include "scarp/gen/subdivision/responses.hpp"
#include "scarp/gen/subdivision/sampler.hpp"

namespace scarp::search {
namespace {

constexpr int rounds = 4;                     // Earlier ones add almost nothing to such short waves.
constexpr double tolerated_direction = 0.03;  // Between the power of one bearing and the mean of all.
constexpr double tolerated_stripes = 5e-4;    // Between the roughness of alternate columns and the mean.

void for_all_responses(const Lattice& lattice, const std::function<void(const Response&)>& visit) {
  for (int rule = 0; rule < std::ssize(lattice.scheme().rules); ++rule)
    for_each_response(lattice, rule, visit);
}

/// `wave` is in radians a step.
double power_of(const Patch& shape, std::complex<double> wave) {
  const std::complex across = std::polar(1.0, wave.real());
  const std::complex down = std::polar(1.0, wave.imag());
  std::complex<double> sum;
  for (int y = 0; y < shape.heights.height(); ++y) {
    std::complex<double> row;
    for (const double height : shape.heights.row(y)) row = row * across + height;
    sum = sum * down + row;
  }
  return std::norm(sum);
}

/// The exact spectrum repeats from one octave to the next, so its top two stand for all. Waves of under four
/// samples are left out, as in the audit. Mirror images share their weights, so one quadrant is enough.
void add_direction(const Lattice& lattice, std::vector<double>& misfits) {
  constexpr int rings = 12;
  constexpr int bearings = 8;
  constexpr double right_angle = std::numbers::pi / 2;
  Grid<double> powers({bearings, rings});
  const auto add = [&](const Response& response) {
    for (int ring = 0; ring < rings; ++ring) {
      const double length = right_angle * std::exp2(-2 * (ring + 0.5) / rings);
      for (int n = 0; n < bearings; ++n) {
        powers(n, ring) += std::pow(response.deviation / response.spacing, 2) *
                           power_of(response.shape, std::polar(length, right_angle * (n + 0.5) / bearings));
      }
    }
  };
  for_all_responses(lattice, add);
  for (int ring = 0; ring < rings; ++ring) {
    const std::span<const double> row = powers.row(ring);
    const double mean = std::accumulate(row.begin(), row.end(), 0.0) / bearings;
    for (const double power : row)
      misfits.push_back(std::log(power / mean) / tolerated_direction / std::sqrt(rings * bearings));
  }
}

/// Along the rows. The result is longer, and transposed.
Grid<float> convolved(const Grid<float>& values, const std::vector<float>& weights) {
  const auto count = static_cast<int>(weights.size());
  Grid<float> result({values.height(), values.width() + count - 1});
  for (int y = 0; y < values.height(); ++y) {
    for (int x = 0; x < values.width(); ++x) {
      for (int n = 0; n < count; ++n) result(y, x + n) += weights[n] * values(x, y);
    }
  }
  return result;
}

/// A cell's points are mirror images, and so equally rough. But most rasters also sample the ground half way
/// between them, which may be rougher inside a cell than between two. Roughness is the audit's: the square
/// of the Laplacian after binomial smoothing.
void add_stripes(const Lattice& lattice, std::vector<double>& misfits) {
  const WindowAxis half_way{1, 1 << rounds, lattice.scheme().position({0.5, 0.5}, rounds).x};
  const auto taps =
      LatticeSampler(lattice, {half_way, half_way}, true).weights(RasterAxis::columns, 0).weights;
  const std::vector<float> smooth = {0, 1, 4, 6, 4, 1, 0};
  const std::vector<float> bend = {1, 2, -1, -4, -1, 2, 1};
  std::array<double, 2> by_parity{};
  for_all_responses(lattice, [&](const Response& response) {
    const Grid<float> between = convolved(convolved(response.shape.heights, taps), taps);
    const Grid<float> xx = convolved(convolved(between, bend), smooth);
    const Grid<float> yy = convolved(convolved(between, smooth), bend);
    for (int y = 0; y < xx.height(); ++y) {
      for (int x = 0; x < xx.width(); ++x) {
        by_parity[(response.shape.first.i + x) & 1] +=
            std::pow((xx(x, y) + yy(x, y)) * response.deviation / response.spacing, 2);
      }
    }
  });
  misfits.push_back(std::log(by_parity[0] / by_parity[1]) / 2 / tolerated_stripes);
}

}  // namespace

void add_isotropy(const Scheme& scheme, double hurst, std::vector<double>& misfits) {
  const Lattice lattice(scheme, {.hurst = hurst, .levels = rounds});
  add_direction(lattice, misfits);
  add_stripes(lattice, misfits);
}

}  // namespace scarp::search
