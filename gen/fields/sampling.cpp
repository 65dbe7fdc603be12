#include "scarp/gen/fields/sampling.hpp"

#include <numbers>

#include "scarp/gen/maths/sphere.hpp"

namespace scarp {
namespace {

/// A sample's place on a circle of `count` − 1 steps.
std::pair<float, float> on_circle(int sample, int count, double spacing) {
  const int steps = std::max(count - 1, 1);
  const portable::UnitVector way = portable::turn(1. * (sample % steps) / steps);
  const double radius = steps * spacing / (2 * std::numbers::pi);
  return {static_cast<float>(radius * way.cos), static_cast<float>(radius * way.sin)};
}

}  // namespace

Sampling::Sampling(const Request& request, Domain domain, double frequency)
    : size_(request.size),
      region_(request.region),
      domain_(domain),
      is_torus_(request.tile),
      frequency_(frequency),
      east_(size_.width),
      beyond_(size_.width) {
  const double around = region_ ? size_.height * 360 / (region_->north - region_->south) : size_.width;
  spacing_ = domain == Domain::sphere ? 2 * std::numbers::pi * frequency / around
                                      : 2 * frequency / std::max({size_.width - 1, size_.height - 1, 1});
  for (int x = 0; x < size_.width; ++x) {
    if (domain == Domain::sphere) {
      const portable::UnitVector longitude = longitude_of(x, size_.width, region_);
      east_[x] = static_cast<float>(frequency * longitude.cos);
      beyond_[x] = static_cast<float>(frequency * longitude.sin);
    } else if (is_torus_) {
      std::tie(east_[x], beyond_[x]) = on_circle(x, size_.width, spacing_);
    } else {
      east_[x] = static_cast<float>((2 * x + 1 - size_.width) * (spacing_ / 2));
    }
  }
}

int Sampling::shown_octaves() const {
  int shown = 1;
  while (shown < max_octaves && spacing_ * (1 << shown) < 0.5) ++shown;
  return shown;
}

Places Sampling::row(int y) const {
  Places places(size_.width);
  if (domain_ == Domain::sphere) {
    const portable::UnitVector latitude = latitude_of(y, size_.height, region_);
    const auto on_parallel = [radius = static_cast<float>(latitude.cos)](float at) { return radius * at; };
    std::ranges::transform(east_, places.axis(0).begin(), on_parallel);
    std::ranges::transform(beyond_, places.axis(1).begin(), on_parallel);
    places.fill(2, static_cast<float>(frequency_ * latitude.sin));
    return places;
  }
  std::ranges::copy(east_, places.axis(0).begin());
  if (is_torus_) {
    std::ranges::copy(beyond_, places.axis(1).begin());
    const auto [third, fourth] = on_circle(y, size_.height, spacing_);
    places.fill(2, third);
    places.fill(3, fourth);
  } else {
    places.fill(1, static_cast<float>((size_.height - 1 - 2 * y) * (spacing_ / 2)));
  }
  return places;
}

}  // namespace scarp
