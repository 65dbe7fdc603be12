// Each level replaces every point, as square-square does, but from the eleven nearest old ones. Four weights
// would blur the old surface, and unevenly; these are the ones with the least exact creases and spikes.
// Source: the search in tests/search, whose result is scenes/bases/found/replace-11.toml.
// Artefacts: a slight grain from sample to sample, since the last level's offsets are never smoothed.
#include <array>

#include "scarp/gen/subdivision/displacement.hpp"

namespace scarp::algorithms {
namespace {

/// For a new point a quarter of a cell from the old one at (0, 0), towards (1, 1). Steps are old ones.
constexpr std::array<Parent, 11> stencil = {{{{0, 0}, 0.558186F},
                                             {{1, 0}, 0.28751F},
                                             {{0, 1}, 0.28751F},
                                             {{1, 1}, 0.11854F},
                                             {{-1, 0}, 0.005666F},
                                             {{0, -1}, 0.005666F},
                                             {{1, -1}, -0.037508F},
                                             {{-1, 1}, -0.037508F},
                                             {{-1, -1}, -0.027168F},
                                             {{2, 0}, -0.080447F},
                                             {{0, 2}, -0.080447F}}};
constexpr double base_deviation = 1.1429;

Scheme scheme(double /*hurst*/) {
  Scheme result{.shape = CellShape::square, .replaces = true, .base_deviation = base_deviation};
  for (const Step place : {Step{1, 1}, {1, 0}, {0, 1}, {0, 0}}) {
    // The other three points of a cell are mirror images of the first.
    const auto offset = [](int step, int mirrored) { return mirrored == 1 ? 1 - 2 * step : 2 * step; };
    Rule& rule = result.rules.emplace_back(Rule{place});
    for (const auto [step, weight] : stencil)
      rule.parents.push_back({{offset(step.i, place.i), offset(step.j, place.j)}, weight});
  }
  return result;
}

}  // namespace

AlgorithmEntry eleven_point() {
  return displacement_entry(
      {.name = "eleven-point",
       .summary = "Replaces every point from its eleven nearest, weighted to leave no crease.",
       .source = "Scarp's own search"},
      scheme);
}

}  // namespace scarp::algorithms
