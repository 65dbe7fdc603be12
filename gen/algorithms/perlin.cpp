// Fractal Perlin noise. Each point of a cubic lattice has a height of 0 and a random unit gradient, and the
// planes of a cell's corners are blended with a quintic fade.
// Source: Perlin (1985), with his later fade.
// Artefacts: each octave is 0 on its lattice and bends most between, and favours its axes.
#include "scarp/gen/fields/summed_noise.hpp"

namespace scarp::algorithms {

AlgorithmEntry perlin() {
  return {{.name = "perlin",
           .summary = "Sums octaves of gradient noise on a cubic lattice, in two to four dimensions.",
           .source = "Perlin (1985)",
           .domains = {Domain::plane, Domain::sphere},
           .tiles = Tiles::on_request,
           .complexity = "n × octaves"},
          [] { return std::make_unique<SummedNoise>(Basis::perlin); }};
}

}  // namespace scarp::algorithms
