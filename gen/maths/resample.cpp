#include "scarp/gen/maths/resample.hpp"

#include <algorithm>
#include <cmath>

#include "scarp/core/parallel.hpp"
#include "scarp/gen/maths/normal.hpp"

namespace scarp {

float interpolated(const Grid<float>& values, Domain domain, Point place) {
  const int width = values.width();
  const double x = domain == Domain::sphere ? place.x + width : std::clamp(place.x, 0.0, width - 1.0);
  const double y = std::clamp(place.y, 0.0, values.height() - 1.0);
  const int left = static_cast<int>(x);
  const int top = static_cast<int>(y);
  const auto along = [&](int row) -> double {
    const double here = values(left % width, row);
    return x == left ? here : here + (x - left) * (values((left + 1) % width, row) - here);
  };
  const double upper = along(top);
  return static_cast<float>(y == top ? upper : upper + (y - top) * (along(top + 1) - upper));
}

Grid<float> resampled(const Grid<float>& source, Domain domain, Size size, double jitter, std::uint64_t key) {
  Grid<float> result(size);
  parallel_for(size.height, [&](int y) {
    for (int x = 0; x < size.width; ++x) {
      Point place =
          corresponding({static_cast<double>(x), static_cast<double>(y)}, size, source.size(), domain);
      const std::uint64_t dice = nth_hash(key, std::int64_t{y} * size.width + x);
      place.x += jitter * (2 * uniform(dice) - 1);
      place.y += jitter * (2 * uniform(dice << 32) - 1);
      result(x, y) = interpolated(source, domain, place);
    }
  });
  return result;
}

Size with_longer_side(Size size, Domain domain, int side) {
  if (domain == Domain::sphere) return {side, side / 2};
  const double scale = (side - 1.0) / std::max({size.width - 1, size.height - 1, 1});
  const auto scaled = [=](int count) {
    return 1 + std::max(static_cast<int>(std::lround(scale * (count - 1))), 1);
  };
  return {scaled(size.width), scaled(size.height)};
}

Point corresponding(Point sample, Size from, Size to, Domain domain) {
  const auto along = [&](double at, int from_count, int to_count) {
    return domain == Domain::sphere ? (at + 0.5) * to_count / from_count - 0.5
                                    : at * (to_count - 1) / std::max(from_count - 1, 1);
  };
  return {along(sample.x, from.width, to.width), along(sample.y, from.height, to.height)};
}

}  // namespace scarp
