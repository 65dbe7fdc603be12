#include "scarp/render/maths/lookup.hpp"

namespace scarp {
namespace {

/// Box-filters the rows and writes them as columns, so that a second call filters the other way.
Grid<float> filtered_and_turned(const Grid<float>& grid, int radius) {
  Grid<float> turned({grid.height(), grid.width()});
  const double weight = 1.0 / (2 * radius + 1);
  for (int y = 0; y < grid.height(); ++y) {
    const auto at = [&](int x) { return grid(std::clamp(x, 0, grid.width() - 1), y); };
    double sum = 0;
    for (int x = -radius; x < radius; ++x) sum += at(x);
    for (int x = 0; x < grid.width(); ++x) {
      sum += at(x + radius);
      turned(y, x) = static_cast<float>(sum * weight);
      sum -= at(x - radius);
    }
  }
  return turned;
}

}  // namespace

Grid<float> blurred(Grid<float> grid, int radius) {
  for (int pass = 0; pass < 4; ++pass) grid = filtered_and_turned(grid, radius);
  return grid;
}

}  // namespace scarp
