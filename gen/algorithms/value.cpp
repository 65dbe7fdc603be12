// Fractal value noise. Each point of a cubic lattice has a random height, and a cell's corners are blended
// with a quintic fade.
// Artefacts: each octave is level on its lattice, so it looks like soft squares.
#include "scarp/gen/fields/summed_noise.hpp"

namespace scarp::algorithms {

AlgorithmEntry value() {
  return {{.name = "value",
           .summary = "Sums octaves of random heights on a cubic lattice, smoothly interpolated.",
           .source = "Common practice",
           .domains = {Domain::plane, Domain::sphere},
           .tiles = Tiles::on_request,
           .complexity = "n × octaves"},
          [] { return std::make_unique<SummedNoise>(Basis::value); }};
}

}  // namespace scarp::algorithms
