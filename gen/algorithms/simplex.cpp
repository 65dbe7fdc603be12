// Fractal simplex noise: octaves of gradient noise on a lattice of simplices, each twice as fine as the
// last and 2^−H as high. Ridged noise folds each octave about zero, and lets it grow only on ridges.
// Source: Perlin's simplex noise.
// Artefacts: features of one size in each octave. Octaves are turned and shifted, so no lattice shows.
#include <fmt/core.h>

#include "scarp/gen/fields/field.hpp"
#include "scarp/gen/fields/simplex_noise.hpp"

namespace scarp::algorithms {
namespace {

class Simplex final : public Field {
 public:
  void declare(Parameters& p) override {
    declare_simplex(p);
    p.add("dimensions", dimensions_, takes::whole(2, 4),
          "Of the noise. Unset, 2 on the plane and 3 on the sphere, and one more if there is a slice.");
    p.add("slice", slice_, takes::number(-1000, 1000),
          "Where the terrain lies along the noise's spare dimensions. Vary it to morph the terrain.");
  }

  void settle(const Value& table, const Request& /*request*/) override {
    if (dimensions() >= least_dimensions()) return;
    refuse_key(table, "dimensions",
               fmt::format("this terrain needs noise in at least {} dimensions, and dimensions = {}",
                           least_dimensions(), dimensions()));
  }

  Terrain generate(const Request& request) const override {
    const SimplexNoise noise(request.seed, dimensions(), fractal(request));
    return sample(request, [&](Places& places, int /*y*/) {
      for (int axis = position_dimensions(); axis < dimensions(); ++axis) {
        places.fill(axis, static_cast<float>(slice_.value_or(0)));
      }
      noise.evaluate(places);
    });
  }

 private:
  int least_dimensions() const { return position_dimensions() + (slice_ ? 1 : 0); }
  int dimensions() const { return dimensions_.value_or(least_dimensions()); }

  std::optional<int> dimensions_;
  std::optional<double> slice_;
};

}  // namespace

AlgorithmEntry simplex() {
  return {{.name = "simplex",
           .summary = "Sums octaves of simplex noise, plain or ridged, in two to four dimensions.",
           .source = "Perlin's simplex noise",
           .domains = {Domain::plane, Domain::sphere},
           .complexity = "n × octaves"},
          make<Simplex>};
}

}  // namespace scarp::algorithms
