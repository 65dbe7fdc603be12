#include "scarp/gen/audit/evidence.hpp"

#include <algorithm>
#include <cmath>

#include "scarp/gen/audit/surface.hpp"

namespace scarp::audit {

Grid<float> peaks_of(const Grid<float>& values, int side) {
  const int step = (std::max(values.width(), values.height()) + side - 1) / side;
  Grid<float> peaks({(values.width() + step - 1) / step, (values.height() + step - 1) / step}, NAN);
  for (int y = 0; y < values.height(); ++y) {
    for (int column = 0, x = 0; column < peaks.width(); ++column) {
      float& peak = peaks(column, y / step);
      for (const int end = std::min(x + step, values.width()); x < end; ++x)
        peak = std::isnan(peak) || values(x, y) > peak ? values(x, y) : peak;
    }
  }
  return peaks;
}

HeatMap relief_about(const Grid<float>& heights, Point centre, int side) {
  const Size size{std::min(side, heights.width()), std::min(side, heights.height())};
  const int left = std::clamp(static_cast<int>(centre.x) - side / 2, 0, heights.width() - size.width);
  const int top = std::clamp(static_cast<int>(centre.y) - side / 2, 0, heights.height() - size.height);
  return {part_of(heights, left, top, size),
          {left - 0.5, top + size.height - 0.5, left + size.width - 0.5, top - 0.5}};
}

}  // namespace scarp::audit
