// A Gaussian blur, everywhere or on the steepest ground only, where it softens cliffs.
#include "scarp/gen/maths/blur.hpp"

#include <cmath>

#include "scarp/core/parallel.hpp"
#include "scarp/gen/algorithm.hpp"
#include "scarp/gen/maths/sphere.hpp"
#include "scarp/gen/maths/tile.hpp"
#include "scarp/gen/measure/quantile.hpp"

namespace scarp::filters {
namespace {

/// The slope, in heights per sample of the equator. Beside a hole or an edge the difference is one-sided.
Grid<float> slopes_of(const Terrain& terrain, const Grid<float>& heights) {
  const int width = heights.width();
  const float hole = std::nanf("");
  const auto at = [&](int x, int y) {
    if (terrain.domain == Domain::sphere) x = (x + width) % width;
    return x < 0 || x >= width || y < 0 || y >= heights.height() ? hole : heights(x, y);
  };
  const auto gradient = [](double before, double here, double after) {
    if (std::isnan(before)) return std::isnan(after) ? 0 * here : after - here;
    return std::isnan(after) ? here - before : (after - before) / 2 + 0 * here;
  };
  Grid<float> slopes(heights.size());
  parallel_for(heights.height(), [&](int y) {
    const double spacing = row_weight(terrain, y);
    for (int x = 0; x < width; ++x) {
      const double east = gradient(at(x - 1, y), at(x, y), at(x + 1, y)) / spacing;
      const double south = gradient(at(x, y - 1), at(x, y), at(x, y + 1));
      slopes(x, y) = static_cast<float>(std::sqrt(east * east + south * south));
    }
  });
  return slopes;
}

class Blur final : public Filter {
 public:
  void declare(Parameters& p) override {
    p.add("radius", radius_, takes::number(0, 256, Unit::samples), "The Gaussian's standard deviation.");
    p.add("steep", steep_, takes::number(0, 1),
          "Blur only this share of the area, the steepest. 1 is everywhere.");
  }

  void apply(Terrain& terrain, const Request& request) const override {
    require_memory_per_sample(request.size, (request.tile ? 3 : 2) * sizeof(float));
    Grid<float> smooth = request.tile ? blurred_tile(terrain.heights, radius_)
                                      : blurred(terrain.heights, terrain.domain, radius_);
    if (steep_ == 1) {
      terrain.heights = std::move(smooth);
      return;
    }
    const Grid<float> slopes = slopes_of(terrain, smooth);
    // The blur fades in over the gentler half of the steep ground.
    const float start = area_quantile(slopes, terrain.domain, 1 - steep_);
    const float full = area_quantile(slopes, terrain.domain, 1 - steep_ / 2);
    for (std::size_t n = 0; n < slopes.values().size(); ++n) {
      const float slope = slopes.values()[n];
      if (!(slope > start)) continue;
      float& height = terrain.heights.values()[n];
      height += (slope >= full ? 1 : (slope - start) / (full - start)) * (smooth.values()[n] - height);
    }
    // Slopes are one-sided at the edges, so the two copies of an edge fade in differently.
    if (request.tile) terrain.heights = repeated(one_period(terrain.heights), request.size);
  }

 private:
  double radius_ = 1.5;
  double steep_ = 1;
};

}  // namespace

FilterEntry blur() {
  return {{"blur", "Smooths the terrain, everywhere or only where it is steep."}, make<Blur>};
}

}  // namespace scarp::filters
