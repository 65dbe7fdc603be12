// A power curve on the land's heights. The sea level, or the lowest point, and the summit stay put.
#include <algorithm>
#include <cmath>

#include "scarp/core/parallel.hpp"
#include "scarp/gen/algorithm.hpp"
#include "scarp/gen/maths/portable.hpp"

namespace scarp::filters {
namespace {

class Power final : public Filter {
 public:
  void declare(Parameters& p) override {
    p.add("exponent", exponent_, takes::number(0.1, 10),
          "Above 1 flattens lowlands and sharpens peaks; below 1 makes plateaus.");
  }

  void apply(Terrain& terrain, const Request& /*request*/) const override {
    const HeightRange range = height_range(terrain.heights);
    const double base = terrain.sea_level.value_or(range.min);
    const double span = range.max - base;
    const float lowest_land = std::nextafter(static_cast<float>(base), range.max);
    parallel_for(terrain.heights.height(), [&](int y) {
      for (float& height : terrain.heights.row(y)) {
        if (!(height > base)) continue;
        height = std::max(static_cast<float>(base + span * portable::pow((height - base) / span, exponent_)),
                          lowest_land);
      }
    });
  }

 private:
  double exponent_ = 1.8;
};

}  // namespace

FilterEntry power() { return {{"power", "Raises the land's heights to a power."}, make<Power>}; }

}  // namespace scarp::filters
