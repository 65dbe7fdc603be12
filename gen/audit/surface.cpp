#include "scarp/gen/audit/surface.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <utility>

#include "scarp/core/geo/spacing.hpp"
#include "scarp/gen/maths/blur.hpp"
#include "scarp/gen/measure/quantile.hpp"

namespace scarp::audit {
namespace {

constexpr double least_ground = 0.2;     // Of the raster.
constexpr std::size_t least_lake = 16;   // Samples. Rounding alone levels smaller pits.
constexpr double lake_rim = 0.9;         // The share of a lake's rim that is higher; the rest is its outlet.
constexpr double local_scale = 8;        // Samples: the σ of the local mean.
constexpr float faintest_local = 1e-3F;  // Of the mean. Ground that is smoother still is not amplified.

/// A level patch is water if it lies at the lowest height or in a hollow, and is clipped if the reverse.
/// The tread of a terrace has higher ground on one side and lower on the other.
Grid<float> without_water(const Grid<float>& heights) {
  const HeightRange range = height_range(heights);
  const auto [width, height] = heights.size();
  Grid<float> ground = heights;
  Grid<std::uint8_t> seen(heights.size());
  std::vector<std::array<int, 2>> patch;
  for (int y = 0; y + 1 < height; ++y) {
    for (int x = 0; x + 1 < width; ++x) {
      const float level = heights(x, y);
      if (seen(x, y) != 0 || (level != heights(x + 1, y) && level != heights(x, y + 1))) continue;
      double higher = 0;
      double lower = 0;
      patch.assign(1, {x, y});
      seen(x, y) = 1;
      for (std::size_t next = 0; next < patch.size(); ++next) {
        const auto [i, j] = patch[next];
        for (const auto& [u, v] : {std::array{i - 1, j}, {i + 1, j}, {i, j - 1}, {i, j + 1}}) {
          if (u < 0 || v < 0 || u == width || v == height) continue;
          higher += heights(u, v) > level ? 1 : 0;
          lower += heights(u, v) < level ? 1 : 0;
          if (heights(u, v) == level && std::exchange(seen(u, v), 1) == 0) patch.push_back({u, v});
        }
      }
      const bool is_lake = patch.size() >= least_lake && higher >= lake_rim * (higher + lower);
      if (!is_lake && level != range.min && level != range.max) continue;
      for (const auto& [i, j] : patch) ground(i, j) = NAN;
    }
  }
  return ground;
}

/// Binomial weights, whose σ is 1, down the columns. The result is transposed.
Grid<float> smoothed_and_turned(const Grid<float>& values) {
  Grid<float> result({values.width(), values.height() - 4});
  for (int y = 0; y < result.height(); ++y) {
    for (int x = 0; x < result.width(); ++x) {
      result(x, y) = (values(x, y) + values(x, y + 4) + 4 * (values(x, y + 1) + values(x, y + 3)) +
                      6 * values(x, y + 2)) /
                     16;
    }
  }
  return transposed(result);
}

/// One seam would otherwise count as a direction and as a lattice too. The result is transposed.
Grid<float> without_lone_line(Grid<float> bends) {
  constexpr float outstanding = 2;  // Times the usual row's mean square, and times any other's excess.
  constexpr int reach = 2 * texture_border;
  Grid<float> rows({bends.height(), 1});
  for (int y = 0; y < bends.height(); ++y) {
    for (const float bend : bends.row(y)) rows(y, 0) += std::isnan(bend) ? 0 : bend * bend;
  }
  const float usual = median(rows);
  const auto worst = static_cast<int>(std::ranges::max_element(rows.values()) - rows.values().begin());
  const float peak = rows(worst, 0);
  const int first = std::max(worst - reach, 0);
  const int count = std::min(worst + reach + 1, bends.height()) - first;
  std::ranges::fill(rows.values().subspan(first, count), 0.0F);
  if (peak > outstanding * usual && peak - usual > outstanding * (std::ranges::max(rows.values()) - usual))
    std::fill_n(&bends(0, first), count * bends.width(), NAN);
  return transposed(bends);
}

/// Empty if rounding to floats alone could give that much curvature.
Grid<float> texture_of(const Grid<float>& ground, double magnitude) {
  Grid<float> bends({ground.width() - 2, ground.height() - 2});
  for (int y = 0; y < bends.height(); ++y) {
    for (int x = 0; x < bends.width(); ++x) {
      const double around =
          0.0 + ground(x, y + 1) + ground(x + 2, y + 1) + ground(x + 1, y) + ground(x + 1, y + 2);
      bends(x, y) = static_cast<float>((around - 4.0 * ground(x + 1, y + 1)) / magnitude);
    }
  }
  bends = without_lone_line(without_lone_line(smoothed_and_turned(smoothed_and_turned(bends))));
  Grid<float> squares = bends;
  double sum = 0;
  for (float& value : squares.values()) {
    value *= value;
    sum += std::isnan(value) ? 0 : value;
  }
  const auto mean = static_cast<float>(sum / static_cast<double>(known_count(bends)));
  if (mean < 0x1p-48F) return {};
  const Grid<float> local = blurred(squares, Domain::plane, local_scale);
  for (std::size_t n = 0; n < local.values().size(); ++n)
    bends.values()[n] /= std::sqrt(local.values()[n] + faintest_local * mean);
  return bends;
}

}  // namespace

Grid<float> Surface::band(double degrees) const {
  const int top = domain == Domain::sphere ? static_cast<int>(ground.height() * (90 - degrees) / 180) : 0;
  return part_of(ground, 0, top, {ground.width(), ground.height() - 2 * top});
}

std::optional<Surface> surface_of(const Terrain& terrain) {
  const Size size = terrain.heights.size();
  if (known_count(terrain.heights) == 0) return std::nullopt;
  Surface surface{without_water(terrain.heights), terrain.domain};
  if (static_cast<double>(known_count(surface.ground)) < least_ground * static_cast<double>(size.area()))
    return std::nullopt;
  // The mean cosine of the latitude, as a window over the tropics weighs it.
  constexpr double tropical_aspect = 0.989;
  const GroundCell cell = GroundSpacing(terrain).at(size.width / 2, size.height / 2);
  surface.aspect = cell.width / cell.height * (terrain.domain == Domain::sphere ? tropical_aspect : 1);
  const HeightRange range = height_range(surface.ground);
  surface.texture = texture_of(surface.band(), std::max(std::abs(range.min), std::abs(range.max)));
  return surface.texture.empty() ? std::nullopt : std::optional(std::move(surface));
}

double texture_gain(Point frequency) {
  const double across = (1 + std::cos(2 * std::numbers::pi * frequency.x)) / 2;
  const double down = (1 + std::cos(2 * std::numbers::pi * frequency.y)) / 2;
  const double gain = 4 * (2 - across - down) * across * across * down * down;
  return gain * gain;
}

Grid<float> part_of(const Grid<float>& values, int left, int top, Size size) {
  Grid<float> part(size);
  for (int y = 0; y < size.height; ++y) std::copy_n(&values(left, top + y), size.width, &part(0, y));
  return part;
}

Grid<float> transposed(const Grid<float>& values) {
  constexpr int strip = 16;  // Rows that fill a line of the cache.
  Grid<float> result({values.height(), values.width()});
  for (int top = 0; top < values.height(); top += strip) {
    for (int x = 0; x < values.width(); ++x) {
      for (int y = top; y < std::min(top + strip, values.height()); ++y) result(y, x) = values(x, y);
    }
  }
  return result;
}

std::size_t known_count(const Grid<float>& values) {
  return std::ranges::count_if(values.values(), [](float value) { return !std::isnan(value); });
}

}  // namespace scarp::audit
