// Each level replaces every point from the seventeen nearest old ones. The weights leave no crease or spike,
// pass waves of every bearing alike, and make the ground as rough inside a cell as between two.
// Source: the search in tests/search, whose result is scenes/bases/found/replace-17-isotropic.toml.
// Artefacts: roughness from sample to sample, since the last level's offsets are never smoothed.
#include "scarp/gen/subdivision/displacement.hpp"

namespace scarp::algorithms {
namespace {

Scheme isotropic_scheme(double /*hurst*/) {
  constexpr double base_deviation = 1.0363;
  return mirrored_scheme({{{0, 0}, 0.486613F},
                          {{1, 0}, 0.27731F},
                          {{0, 1}, 0.27731F},
                          {{1, 1}, 0.15119F},
                          {{-1, 0}, 0.050483F},
                          {{0, -1}, 0.050483F},
                          {{1, -1}, 0.0081947F},
                          {{-1, 1}, 0.0081947F},
                          {{-1, -1}, -0.040658F},
                          {{2, 0}, -0.030669F},
                          {{0, 2}, -0.030669F},
                          {{2, 1}, -0.050556F},
                          {{1, 2}, -0.050556F},
                          {{2, -1}, -0.029556F},
                          {{-1, 2}, -0.029556F},
                          {{-2, 0}, -0.023779F},
                          {{0, -2}, -0.023779F}},
                         base_deviation);
}

}  // namespace

AlgorithmEntry isotropic() {
  return displacement_entry(
      {.name = "isotropic",
       .summary = "Replaces every point from its seventeen nearest, leaving no crease and no direction.",
       .source = "Scarp's own search"},
      isotropic_scheme);
}

}  // namespace scarp::algorithms
