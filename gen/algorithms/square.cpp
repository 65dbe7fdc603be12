// Square subdivision: each square becomes four. Edge midpoints come from their two ends, and the centre
// from the four corners.
// Artefacts: no information crosses an edge, so every edge stays as a crease.
#include "scarp/gen/subdivision/displacement.hpp"

namespace scarp::algorithms {
namespace {

Scheme square_scheme(double /*hurst*/) {
  return {CellShape::square,
          {{{1, 0}, average_of({{-1, 0}, {1, 0}})},
           {{0, 1}, average_of({{0, -1}, {0, 1}})},
           {{1, 1}, average_of({{-1, -1}, {1, -1}, {-1, 1}, {1, 1}})}}};
}

}  // namespace

AlgorithmEntry square() {
  return displacement_entry(
      {.name = "square",
       .summary = "Splits each square into four, displacing its centre and edge midpoints.",
       .source = "Classic midpoint displacement"},
      square_scheme);
}

}  // namespace scarp::algorithms
