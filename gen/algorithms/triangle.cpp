// Triangle edge subdivision: each equilateral triangle becomes four, and each edge's midpoint is the
// average of its two ends plus a random offset.
// Artefacts: no information crosses an edge, so every edge stays as a crease.
#include "scarp/gen/subdivision/displacement.hpp"

namespace scarp::algorithms {
namespace {

Scheme triangle_scheme(double /*hurst*/) {
  return {CellShape::triangle,
          {{{1, 0}, average_of({{-1, 0}, {1, 0}})},
           {{0, 1}, average_of({{0, -1}, {0, 1}})},
           {{1, 1}, average_of({{1, -1}, {-1, 1}})}}};
}

}  // namespace

AlgorithmEntry triangle() {
  return displacement_entry(
      {.name = "triangle",
       .summary = "Splits each triangle into four, displacing the midpoints of its edges.",
       .source = "Classic midpoint displacement"},
      triangle_scheme);
}

}  // namespace scarp::algorithms
