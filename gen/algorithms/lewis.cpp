// Generalised stochastic subdivision. In three passes (centres, then each kind of edge midpoint), a new
// point is the ordinary-kriging estimate from the known points nearby, under the variogram |d|^2H, and its
// offset has the kriging standard deviation.
// Source: Lewis (1987).
// Artefacts: creases and spikes so faint that only the exact measure, or thousands of seeds, finds them.
#include <algorithm>
#include <cmath>

#include "scarp/gen/maths/portable.hpp"
#include "scarp/gen/maths/solve.hpp"
#include "scarp/gen/subdivision/displacement.hpp"

namespace scarp::algorithms {
namespace {

constexpr double radius = 3.2;  // In new spacings.

/// At H = 0 and H = 1 the kriging equations have no single solution.
constexpr double hurst_margin = 0.01;

Rule kriged(Step place, const std::vector<Step>& known, double hurst) {
  std::vector<Step> offsets;
  constexpr int reach = static_cast<int>(radius);
  for (int j = -reach; j <= reach; ++j) {
    for (int i = -reach; i <= reach; ++i) {
      const Step kind{(place.i + i) & 1, (place.j + j) & 1};
      if (i * i + j * j <= radius * radius && std::ranges::count(known, kind) > 0) offsets.push_back({i, j});
    }
  }
  const auto variogram = [&](Step a, Step b) {
    return portable::pow((a.i - b.i) * (a.i - b.i) + (a.j - b.j) * (a.j - b.j), hurst);
  };

  // The last unknown is the Lagrange multiplier that makes the weights sum to 1.
  std::vector<std::vector<double>> equations;
  for (const Step offset : offsets) {
    std::vector<double>& row = equations.emplace_back();
    for (const Step other : offsets) row.push_back(variogram(offset, other));
    row.insert(row.end(), {1, variogram(offset, {})});
  }
  equations.emplace_back(offsets.size() + 2, 1.0)[offsets.size()] = 0;
  const std::vector<double> weights = solve(equations);

  Rule rule{place};
  double variance = weights.back();
  for (std::size_t n = 0; n < offsets.size(); ++n) {
    rule.parents.push_back({offsets[n], static_cast<float>(weights[n])});
    variance += weights[n] * variogram(offsets[n], {});
  }
  rule.deviation = std::sqrt(variance);
  return rule;
}

Scheme lewis_scheme(double hurst) {
  // Independent base points then have the second differences that the variogram gives their spacing.
  Scheme passes{.base_deviation = std::sqrt((4 - portable::pow(4, hurst)) / 3)};
  std::vector<Step> known = {{0, 0}};
  for (const Step place : {Step{1, 1}, {1, 0}, {0, 1}}) {
    passes.rules.push_back(kriged(place, known, hurst));
    known.push_back(place);
  }
  return passes;
}

}  // namespace

AlgorithmEntry lewis() {
  return displacement_entry({.name = "lewis",
                             .summary = "Predicts each new point from its whole neighbourhood, by kriging.",
                             .source = "Lewis (1987)"},
                            lewis_scheme, hurst_margin);
}

}  // namespace scarp::algorithms
