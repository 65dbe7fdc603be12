#include "scarp/gen/fields/summed_noise.hpp"

#include <fmt/core.h>

namespace scarp {

void SummedNoise::declare(Parameters& p) {
  declare_ridged_field(p);
  p.add("dimensions", dimensions_, takes::whole(2, 4),
        "Of the noise. Unset, 2 on the plane and 3 on the sphere, one more if there is a slice, and 4 for a "
        "tile.");
  p.add("slice", slice_, takes::number(-1000, 1000),
        "Where the terrain lies along the noise's spare dimensions. Vary it to morph the terrain.");
  if (!is_simplex(basis_)) {
    p.add("aligned", aligned_, takes::on_off(),
          "Neither turn nor shift the octaves, so that they share one grid, which then shows.");
  }
}

void SummedNoise::settle(const Value& table, const Request& request) {
  Field::settle(table, request);
  if (dimensions() >= least_dimensions()) return;
  refuse_key(table, "dimensions",
             fmt::format("this terrain needs noise in at least {} dimensions, and dimensions = {}",
                         least_dimensions(), dimensions()));
}

Terrain SummedNoise::generate(const Request& request) const {
  Fractal octaves = fractal(request);
  octaves.aligned = aligned_;
  const Noise noise(request.seed, dimensions(), octaves, basis_);
  return sample(request, [&](Places& places, int /*y*/) {
    for (int axis = position_dimensions(); axis < dimensions(); ++axis) {
      places.fill(axis, static_cast<float>(slice_.value_or(0)));
    }
    if (tile_ && slice_) places.feed_back_diagonally(places, 0, static_cast<float>(*slice_));
    noise.evaluate(places);
  });
}

}  // namespace scarp
