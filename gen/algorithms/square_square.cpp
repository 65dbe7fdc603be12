// Square-square: each square gets a smaller one inside it, whose corners weigh the old ones 9:3:3:1.
// The old points are dropped, and every new one is displaced.
// Source: Miller (1986).
// Artefacts: a faint weave along the axes, and a surface smoother than its H.
#include "scarp/gen/subdivision/displacement.hpp"

namespace scarp::algorithms {
namespace {

Scheme square_square_scheme(double /*hurst*/) {
  Scheme squares{.shape = CellShape::square, .replaces = true};
  for (const Step place : {Step{0, 0}, {1, 0}, {0, 1}, {1, 1}}) {
    Rule rule{place};
    for (const Step corner : {Step{0, 0}, {1, 0}, {0, 1}, {1, 1}}) {
      const float weight = (corner.i == place.i ? 0.75F : 0.25F) * (corner.j == place.j ? 0.75F : 0.25F);
      rule.parents.push_back({{2 * corner.i - place.i, 2 * corner.j - place.j}, weight});
    }
    squares.rules.push_back(rule);
  }
  return squares;
}

}  // namespace

AlgorithmEntry square_square() {
  return displacement_entry({.name = "square-square",
                             .summary = "Replaces every point at each level, with weights 9:3:3:1.",
                             .source = "Miller (1986)"},
                            square_square_scheme);
}

}  // namespace scarp::algorithms
