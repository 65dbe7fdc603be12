// A Brownian island: everything that a closed random walk cuts off from the outside. Its mean area is π/5
// and its coast has dimension 4/3. Theory gives only the outline; the relief is the distance from the
// coast, roughened by ridged noise, and is above 0 exactly on land.
// Source: Mandelbrot; Garban and Trujillo Ferreras (2006) for the area.
// Artefacts: too few steps for the raster show as straight stretches of coast, and lose area.
#include <cmath>

#include "scarp/gen/algorithm.hpp"
#include "scarp/gen/fields/brownian_loop.hpp"
#include "scarp/gen/fields/noise.hpp"

namespace scarp::algorithms {
namespace {

// Lengths are in the loop's own units.
constexpr double ridge_frequency = 3.5;
constexpr double shelf_width = 0.25;

/// A mask: the fill adds 1 and the loop adds 1, where `drawing` shows them.
Grid<float> flat_figure(const BrownianLoop& loop, Size size, LoopDrawing drawing) {
  Grid<float> figure = land_mask(loop, size);
  if (drawing == LoopDrawing::fill) return figure;
  const float fill = drawing == LoopDrawing::loop ? 0 : 1;
  const Grid<float> density = loop_density(loop, size);
  std::ranges::transform(figure.values(), density.values(), figure.values().begin(),
                         [=](float land, float length) { return land * (length > 0.25F ? fill + 1 : fill); });
  return figure;
}

class BrownianIsland final : public Algorithm {
 public:
  void declare(Parameters& p) override { settings_.declare(p); }

  Form form() const override {
    if (!settings_.drawing) return Form::ground;
    return settings_.drawing == LoopDrawing::loop ? Form::line_drawing : Form::filled_drawing;
  }

  Terrain generate(const Request& request) const override {
    const Size size = request.size;
    const BrownianLoop loop = brownian_loop(request.seed, size, settings_);
    if (settings_.drawing) return {.heights = flat_figure(loop, size, *settings_.drawing), .sea_level = 0};

    Terrain terrain{.heights = distance_inland(loop, size), .sea_level = 0};
    const Noise ridges(request.seed, 2, {.octaves = 8, .hurst = 0.95, .ridged = true});
    const double step = ridge_frequency * loop.spacing;
    for_each_row(size.height, request.progress, [&](int y) {
      Places places(size.width);
      for (int x = 0; x < size.width; ++x)
        places.axis(0)[x] = static_cast<float>((x - (size.width - 1) / 2.0) * step);
      places.fill(1, static_cast<float>((y - (size.height - 1) / 2.0) * step));
      ridges.evaluate(places);
      for (int x = 0; x < size.width; ++x) {
        const double distance = terrain.heights(x, y) * loop.spacing;
        const double relief = 1.5 + places.heights()[x];
        terrain.heights(x, y) =
            static_cast<float>(distance > 0 ? 0.4 * distance * relief
                                            : 0.09 * distance / (shelf_width - distance) * (1 + relief / 4));
      }
    });
    return terrain;
  }

 private:
  LoopSettings settings_;
};

}  // namespace

AlgorithmEntry brownian_island() {
  return {{.name = "brownian-island",
           .summary = "Fills a closed random walk, and lifts the fill into an island.",
           .family = Family::brownian,
           .source = "Mandelbrot; area by Garban and Trujillo Ferreras (2006)",
           .complexity = "n + steps"},
          make<BrownianIsland>};
}

}  // namespace scarp::algorithms
