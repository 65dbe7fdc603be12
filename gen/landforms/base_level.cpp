#include "scarp/gen/landforms/base_level.hpp"

#include <algorithm>
#include <cmath>

#include "scarp/core/heights/holes.hpp"
#include "scarp/gen/hydrology/drainage.hpp"
#include "scarp/gen/maths/blur.hpp"
#include "scarp/gen/maths/tile.hpp"
#include "scarp/gen/measure/quantile.hpp"

namespace scarp {
namespace {

/// Where there is no sea, this share of the area is at the base level.
constexpr double lowland_share = 0.04;

/// Of a plane's edge, the lowest, by which rivers leave.
constexpr double mouth_share = 0.05;

/// Of the relief: ground below the base level has this much, so that rivers cross it.
constexpr float least_land = 0.01F;

// A plain is in the lower half of the relief, and within a blur of this share of the longer side its heights
// deviate by less than this share of the relief. Plains count only if they have this share of the area.
constexpr double plain_reach = 0.015;
constexpr double plain_deviation = 0.002;
constexpr double least_plain_share = 0.02;

/// The samples by which water may leave dry ground, lowest first. A tile's are on its seams, so that it
/// drains even when it stands alone, and a sphere's is its lowest.
std::vector<int> ways_out(const Terrain& terrain) {
  const auto [width, height] = terrain.heights.size();
  const std::span<const float> heights = terrain.heights.values();
  std::vector<int> samples;
  for (int sample = 0; sample < std::ssize(heights); ++sample) {
    const int x = sample % width;
    const int y = sample / width;
    const bool is_edge = x == 0 || y == 0 || x + 1 == width || y + 1 == height;
    if (std::isnan(heights[sample])) continue;
    if (terrain.domain == Domain::plane && is_edge) samples.push_back(sample);
    if (terrain.domain == Domain::sphere && (samples.empty() || heights[sample] < heights[samples[0]]))
      samples.assign(1, sample);
  }
  std::ranges::stable_sort(samples, {}, [&](int sample) { return heights[sample]; });
  return terrain.is_periodic && !samples.empty() ? std::vector{samples.front()} : samples;
}

/// `land` on the plains, and NaN elsewhere. Empty if there are none.
Grid<float> plains_of(const Grid<float>& land, Domain domain) {
  const double sigma =
      plain_reach * std::max(land.width(), land.height()) / (domain == Domain::sphere ? 2 : 1);
  Grid<float> squares = land;
  for (float& value : squares.values()) value *= value;
  squares = blurred(squares, domain, sigma);
  Grid<float> floor = blurred(land, domain, sigma);
  std::size_t count = 0;
  for (std::size_t n = 0; n < land.values().size(); ++n) {
    const float own = land.values()[n];
    const double mean = floor.values()[n];
    const bool is_plain =
        own >= 0 && own < 0.5F && squares.values()[n] - mean * mean < plain_deviation * plain_deviation;
    floor.values()[n] = is_plain ? own : NAN;
    count += is_plain ? 1 : 0;
  }
  return static_cast<double>(count) < least_plain_share * static_cast<double>(land.size().area())
             ? Grid<float>()
             : floor;
}

}  // namespace

BaseLevel::BaseLevel(const Terrain& terrain, Outlets outlets, std::optional<double> share) {
  const HeightRange range = height_range(terrain.heights);
  const bool has_sea = terrain.sea_level && (outlets == Outlets::lowest || *terrain.sea_level >= range.min);
  is_sea = has_sea || share;
  height = has_sea && !share ? *terrain.sea_level
                             : area_quantile(terrain.heights, terrain.domain, share.value_or(lowland_share));
  if (range.max <= height) return;
  relief = static_cast<double>(range.max) - height;
  // Water that reaches a hole is gone, as it is at the sea.
  land = Grid<float>(terrain.heights.size());
  const std::span<const float> heights = terrain.heights.values();
  std::ranges::transform(heights, land.values().begin(), [&](float own) {
    return std::isnan(own) ? 0 : static_cast<float>((static_cast<double>(own) - height) / relief);
  });
  if (outlets == Outlets::lowest) return;

  plains = plains_of(land, terrain.domain);
  for (std::size_t n = 0; n < heights.size(); ++n) {
    float& above = land.values()[n];
    const bool is_plain = !plains.empty() && !std::isnan(plains.values()[n]);
    if (!plains.empty() && above <= 0) plains.values()[n] = 0;
    if (!is_sea && !is_plain && !std::isnan(heights[n])) above = std::max(above, least_land);
  }
  // Between plains the base level is a membrane, and no higher than the ground.
  if (!plains.empty()) fill_holes(plains, terrain.domain);
  for (float* above = land.values().data(); float& level : plains.values()) {
    level = std::min(level, std::max(*above, 0.0F));
    *above++ -= level;
  }
  if (const float highest = height_range(land).max; !plains.empty() && highest > 0) {
    for (float& level : plains.values()) level = static_cast<float>(level * relief);
    for (float& above : land.values()) above /= highest;
    relief *= highest;
  }
  const std::vector<int> ways = is_sea ? std::vector<int>() : ways_out(terrain);
  if (ways.empty()) return;
  for (const int sample : std::span(ways).first(1 + static_cast<std::size_t>(mouth_share * std::ssize(ways))))
    land.values()[sample] = 0;
  mouth = Point{1. * (ways[0] % land.width()), std::floor(1. * ways[0] / land.width())};
}

void fill_closed_hollows(Terrain& terrain, std::optional<float> sea, std::uint64_t seed) {
  const HeightRange range = height_range(terrain.heights);
  if (range.span() == 0) return;
  const std::span<float> heights = terrain.heights.values();
  // The flood's slight rise is in the unit of the relief.
  Grid<float> levels(terrain.heights.size());
  Grid<float> sinks(levels.size());
  for (std::size_t n = 0; n < heights.size(); ++n) {
    levels.values()[n] =
        std::isnan(heights[n]) ? -1 : static_cast<float>((1. * heights[n] - range.min) / range.span());
    sinks.values()[n] = heights[n] > sea.value_or(-HUGE_VALF) ? 0 : 1;
  }
  const bool has_edges = terrain.domain == Domain::plane && !terrain.is_periodic;
  if (has_edges || height_range(sinks).max == 0) {
    for (const int sample : ways_out(terrain)) sinks.values()[sample] = 1;
  }
  if (terrain.is_periodic) std::tie(levels, sinks) = std::pair(one_period(levels), one_period(sinks));
  Grid<std::uint8_t> outlets(sinks.size());
  std::ranges::copy(sinks.values(), outlets.values().begin());
  const Grid<float> before = levels;
  Drainage(std::move(outlets), terrain.domain, seed, terrain.is_periodic).fill_hollows(levels);
  for (int y = 0; y < levels.height(); ++y) {
    for (int x = 0; x < levels.width(); ++x) {
      if (levels(x, y) > before(x, y))
        terrain.heights(x, y) = static_cast<float>(range.min + levels(x, y) * range.span());
    }
  }
}

}  // namespace scarp
