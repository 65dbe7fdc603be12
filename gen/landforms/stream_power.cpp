#include "scarp/gen/landforms/stream_power.hpp"

#include <algorithm>

namespace scarp {

void carve(Grid<float>& heights, Drainage& drainage, const Grid<float>& uplift, const Grid<float>& hardness,
           const SlopeLaw& law, int passes) {
  const std::span<float> values = heights.values();
  drainage.fill_hollows(heights);
  const float steepest = threshold_uplift * law(0);
  std::vector<float> steady(values.size());
  for (int pass = 0; pass < passes; ++pass) {
    drainage.route(heights);
    const std::vector<int>& order = drainage.downstream_order();
    for (auto sample = order.rbegin(); sample != order.rend(); ++sample) {
      const int below = drainage.receiver(*sample);
      const float slope = std::min(uplift.values()[*sample] * law(drainage.area(*sample)), steepest);
      const float rise = drainage.distance_to_receiver(*sample) * hardness.values()[*sample] * slope;
      steady[*sample] = below == *sample ? values[below] : steady[below] + rise;
    }
    // Both surfaces fall along every stream, so their mean has no hollows either.
    for (std::size_t n = 0; n < values.size(); ++n) values[n] = (values[n] + steady[n]) / 2;
  }
}

}  // namespace scarp
