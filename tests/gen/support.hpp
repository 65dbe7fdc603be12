#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "scarp/core/toml.hpp"
#include "scarp/gen/algorithm.hpp"
#include "scarp/gen/recipe.hpp"
#include "scarp/tests/support.hpp"

namespace scarp::test {

/// The table of some keys in TOML, between commas: "algorithm = 'fbm', size = {}".
template <class... Arguments>
Value keys(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
  return *parse_toml("keys = {" + fmt::format(format, std::forward<Arguments>(arguments)...) + "}")
              .find("keys");
}

template <class... Arguments>
Terrain generated(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
  return Recipe(keys(format, std::forward<Arguments>(arguments)...)).generate();
}

inline Terrain terrain_of(Size size, const std::function<double(int x, int y)>& height,
                          Domain domain = Domain::plane) {
  Terrain terrain{Grid<float>(size), domain};
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) terrain.heights(x, y) = static_cast<float>(height(x, y));
  }
  return terrain;
}

inline Terrain filtered(Terrain terrain, const std::string& kind, const Value& settings = {}) {
  const std::unique_ptr<Filter> filter = make_filter(kind);
  parameters_of(*filter).read(settings, kind);
  filter->apply(terrain, {1, terrain.heights.size()});
  return terrain;
}

inline std::string_view bytes_of(const Terrain& terrain) {
  return {reinterpret_cast<const char*>(terrain.heights.values().data()),
          terrain.heights.values().size_bytes()};
}

inline bool same_bits(const Terrain& a, const Terrain& b) { return bytes_of(a) == bytes_of(b); }

inline bool all_finite(const Terrain& terrain) {
  return std::ranges::all_of(terrain.heights.values(), [](float height) { return std::isfinite(height); });
}

/// The greatest difference between two terrains, of which `fine` has `stride` times the resolution.
/// It is NaN if either has one, which fails every comparison.
inline double greatest_difference(const Terrain& coarse, const Terrain& fine, int stride = 1) {
  double greatest = 0;
  for (int y = 0; y < coarse.heights.height(); ++y) {
    for (int x = 0; x < coarse.heights.width(); ++x) {
      const double difference = std::abs(coarse.heights(x, y) - fine.heights(stride * x, stride * y));
      if (std::isnan(difference)) return difference;
      greatest = std::max(greatest, difference);
    }
  }
  return greatest;
}

}  // namespace scarp::test
