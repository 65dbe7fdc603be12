// Spectral synthesis: white noise filtered by |k|^−(H+1). It is stationary, which makes it the floor of
// the crease measure, and periodic.
// Artefacts: it only approximates fractional Brownian motion. Waves longer than the raster and shorter
// than two samples are missing, so it measures a little smooth at low H.
#include <algorithm>

#include "scarp/gen/algorithm.hpp"
#include "scarp/gen/maths/fourier.hpp"

namespace scarp::algorithms {
namespace {

class Spectral final : public Algorithm {
 public:
  void declare(Parameters& p) override {
    p.add("hurst", hurst_, takes::number(0, 1), "The Hurst exponent H. Higher is smoother.");
    p.add("tile", tile_, takes::on_off(),
          "Its heights always tile. This has its filters and layers tile too.");
  }

  Terrain generate(const Request& request) const override {
    Terrain terrain = blank_terrain(request.size, Domain::plane, sizeof(double));
    const Size period{request.size.width - 1, request.size.height - 1};
    // Wave numbers are in cycles along the longer side.
    const double longer = std::max(period.width, period.height);
    const Point unit{longer / period.width, longer / period.height};
    // Gives slopes like those of the displacement schemes.
    const double power = unit.x * unit.y / 64;
    const auto variance = [&](int kx, int ky) {
      const double squared = (kx * unit.x) * (kx * unit.x) + (ky * unit.y) * (ky * unit.y);
      return squared == 0 ? power : power * portable::pow(squared, -(hurst_ + 1));
    };
    StepCounter counter(request.progress, "terrain", period.height);
    gaussian_field(request.seed, period, period.height, variance, [&](int y, std::span<const double> values) {
      const std::span<float> row = terrain.heights.row(y);
      std::ranges::copy(values, row.begin());
      row.back() = row.front();
      counter.step();
    });
    std::ranges::copy(terrain.heights.row(0), terrain.heights.row(period.height).begin());
    return terrain;
  }

 private:
  double hurst_ = 0.9;
  bool tile_ = false;
};

}  // namespace

AlgorithmEntry spectral() {
  return {{.name = "spectral",
           .summary = "Filters white noise to a power-law spectrum; approximate, and it tiles.",
           .family = Family::brownian,
           .source = "Fourier filtering",
           .tiles = Tiles::always,
           .complexity = "n log n"},
          make<Spectral>};
}

}  // namespace scarp::algorithms
