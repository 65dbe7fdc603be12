// Mandelbrot's non-nested hexagons. A hexagon becomes three that meet at its centre, 1/√3 the size and
// turned by 30°. They overhang their parent, so no edge survives a level.
// On the triangular lattice of corners and centres, one kind of triangle first gets a centroid from its
// three corners. The other kind then gets one from its six neighbours, and those are the new centres.
// Artefacts: old points stand out as spikes and pits.
#include "scarp/gen/maths/portable.hpp"
#include "scarp/gen/subdivision/displacement.hpp"

namespace scarp::algorithms {
namespace {

Scheme hexagon_scheme(double hurst) {
  const double turned = portable::pow(3, hurst / 2);
  Scheme hexagons{CellShape::hexagon,
                  {{{1, 1}, average_of({{-1, -1}, {2, -1}, {-1, 2}}), turned},
                   {{2, 2}, average_of({{-1, -1}, {2, -1}, {-1, 2}, {1, 1}, {-2, 1}, {1, -2}}), turned}}};
  // The second level is the first again, on the turned lattice, which has three points to a cell.
  for (const Step corner : {Step{1, 0}, {2, 1}, {0, 2}}) {
    hexagons.rules.push_back({corner, average_of({{-1, 0}, {0, 1}, {1, -1}}), 1, 1});
  }
  for (const Step centre : {Step{2, 0}, {0, 1}, {1, 2}}) {
    hexagons.rules.push_back(
        {centre, average_of({{-1, 0}, {0, 1}, {1, -1}, {1, 0}, {0, -1}, {-1, 1}}), 1, 1});
  }
  return hexagons;
}

}  // namespace

AlgorithmEntry hexagon() {
  return displacement_entry(
      {.name = "hexagon",
       .summary = "Turns each hexagon into three that overhang it, so that no edge survives.",
       .source = "Mandelbrot's non-nested scheme"},
      hexagon_scheme);
}

}  // namespace scarp::algorithms
