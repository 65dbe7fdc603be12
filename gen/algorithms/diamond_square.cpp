// Diamond-square: centres come from four corners; then edge midpoints from two corners and two centres.
// Each half step shrinks the spacing by √2.
// Artefacts: old points stand out as spikes and pits.
#include "scarp/gen/maths/portable.hpp"
#include "scarp/gen/subdivision/displacement.hpp"

namespace scarp::algorithms {
namespace {

Scheme diamond_square_scheme(double hurst) {
  const std::vector<Parent> diamond = average_of({{-1, 0}, {1, 0}, {0, -1}, {0, 1}});
  return {CellShape::square,
          {{{1, 1}, average_of({{-1, -1}, {1, -1}, {-1, 1}, {1, 1}}), portable::exp2(hurst / 2)},
           {{1, 0}, diamond},
           {{0, 1}, diamond}}};
}

}  // namespace

AlgorithmEntry diamond_square() {
  return displacement_entry(
      {.name = "diamond-square",
       .summary = "Displaces the centres of squares, then of the diamonds between them.",
       .source = "Classic midpoint displacement"},
      diamond_square_scheme);
}

}  // namespace scarp::algorithms
