// Fractal simplex noise: octaves of gradient noise on a lattice of simplices, each twice as fine as the
// last and 2^−H as high. Ridged noise folds each octave about zero, and lets it grow only on ridges.
// Source: Perlin's simplex noise.
// Artefacts: features of one size in each octave. Gradients from a cube favour its diagonals.
#include "scarp/gen/fields/summed_noise.hpp"

namespace scarp::algorithms {
namespace {

class Simplex final : public SummedNoise {
 public:
  Simplex() : SummedNoise(Basis::simplex) {}

  void declare(Parameters& p) override {
    SummedNoise::declare(p);
    p.add(
        "gradients", basis_, takes::choice<Basis>({"cube", "even"}),
        "Draw them from a cube, which is quicker but favours its diagonals, or evenly from all directions.");
  }
};

}  // namespace

AlgorithmEntry simplex() {
  return {{.name = "simplex",
           .summary = "Sums octaves of simplex noise, plain or ridged, in two to four dimensions.",
           .source = "Perlin's simplex noise",
           .domains = {Domain::plane, Domain::sphere},
           .tiles = Tiles::on_request,
           .complexity = "n × octaves"},
          make<Simplex>};
}

}  // namespace scarp::algorithms
