#include "scarp/gen/maths/tile.hpp"

#include <algorithm>
#include <cmath>

#include "scarp/gen/maths/blur.hpp"

namespace scarp {

Grid<float> one_period(const Grid<float>& tile) {
  return repeated(tile, {std::max(tile.width() - 1, 1), std::max(tile.height() - 1, 1)});
}

Grid<float> repeated(const Grid<float>& period, Size size, int margin) {
  const auto wrapped = [=](int at, int length) { return ((at - margin) % length + length) % length; };
  Grid<float> result(size);
  for (int y = 0; y < size.height; ++y) {
    const std::span<const float> row = period.row(wrapped(y, period.height()));
    for (int x = 0; x < size.width; ++x) result(x, y) = row[wrapped(x, period.width())];
  }
  return result;
}

Grid<float> blurred_tile(const Grid<float>& tile, double sigma) {
  const int margin = static_cast<int>(std::ceil(blur_reach * sigma));
  const Size padded{tile.width() + 2 * margin, tile.height() + 2 * margin};
  return repeated(blurred(repeated(one_period(tile), padded, margin), Domain::plane, sigma), tile.size(),
                  -margin);
}

}  // namespace scarp
