// An exact fractional Brownian surface, by intrinsic circulant embedding: a stationary field with a
// carefully cut-off covariance, plus a random tilt. With the raster's diagonal as the unit of length,
// E[(h(p) − h(q))²] = 2|p − q|^2H at every lag.
// Source: Stein (2002).
// Artefacts: none. Its torus has up to 15 times the raster's samples, which sets its own size limit.
#include <fmt/core.h>

#include <algorithm>

#include "scarp/gen/algorithm.hpp"
#include "scarp/gen/fields/stein_embedding.hpp"
#include "scarp/gen/maths/fourier.hpp"
#include "scarp/gen/maths/normal.hpp"

namespace scarp::algorithms {
namespace {

constexpr int max_side = 4097;

class Fbm final : public Algorithm {
 public:
  void declare(Parameters& p) override {
    p.add("hurst", hurst_, takes::number(0.01, 0.99),
          "The Hurst exponent H. The surface has dimension 3 - H.");
  }

  void settle(const Value& table, const Request& request) override {
    if (std::max(request.size.width, request.size.height) <= max_side) return;
    refuse_key(
        table, "size",
        fmt::format("fbm makes at most {} samples a side, and not {}x{}. For more, use lewis or spectral.",
                    max_side, request.size.width, request.size.height));
  }

  Terrain generate(const Request& request) const override {
    const Size size = request.size;
    StepCounter counter(request.progress, "terrain", 2);
    const SteinEmbedding embedding = stein_embedding(size, hurst_);
    counter.step();

    Terrain terrain = blank_terrain(size);
    const Point slope{embedding.tilt * normal(hash(request.seed, 0, 0, 0)),
                      embedding.tilt * normal(hash(request.seed, 0, 0, 1))};
    // Rounding can leave an eigenvalue a hair below zero.
    const auto variance = [&](int kx, int ky) { return std::max(embedding.variances(kx, ky), 0.0); };
    gaussian_field(request.seed, embedding.torus, size.height, variance,
                   [&](int y, std::span<const double> row) {
                     for (int x = 0; x < size.width; ++x) {
                       const double tilt =
                           slope.x * (x - (size.width - 1) / 2.0) + slope.y * ((size.height - 1) / 2.0 - y);
                       terrain.heights(x, y) = static_cast<float>(row[x] + tilt);
                     }
                   });
    counter.step();
    return terrain;
  }

 private:
  double hurst_ = 0.75;  // The highest that the smaller torus serves.
};

}  // namespace

AlgorithmEntry fbm() {
  return {{.name = "fbm",
           .summary = "An exact fractional Brownian surface, by circulant embedding.",
           .family = Family::brownian,
           .source = "Stein (2002)",
           .complexity = "n log n"},
          make<Fbm>};
}

}  // namespace scarp::algorithms
