// Each level replaces every point, as square-square does, but from the eleven nearest old ones. Four weights
// would blur the old surface, and unevenly; these are the ones with the least exact creases and spikes.
// Source: the search in tests/search, whose result is scenes/bases/found/replace-11.toml.
// Artefacts: a fourfold grain, and roughness from sample to sample, as the last offsets are never smoothed.
#include "scarp/gen/subdivision/displacement.hpp"

namespace scarp::algorithms {
namespace {

Scheme eleven_point_scheme(double /*hurst*/) {
  constexpr double base_deviation = 1.1429;
  return mirrored_scheme({{{0, 0}, 0.558186F},
                          {{1, 0}, 0.28751F},
                          {{0, 1}, 0.28751F},
                          {{1, 1}, 0.11854F},
                          {{-1, 0}, 0.005666F},
                          {{0, -1}, 0.005666F},
                          {{1, -1}, -0.037508F},
                          {{-1, 1}, -0.037508F},
                          {{-1, -1}, -0.027168F},
                          {{2, 0}, -0.080447F},
                          {{0, 2}, -0.080447F}},
                         base_deviation);
}

}  // namespace

AlgorithmEntry eleven_point() {
  return displacement_entry(
      {.name = "eleven-point",
       .summary = "Replaces every point from its eleven nearest, weighted to leave no crease.",
       .source = "Scarp's own search"},
      eleven_point_scheme);
}

}  // namespace scarp::algorithms
