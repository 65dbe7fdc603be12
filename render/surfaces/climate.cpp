#include "scarp/gen/maths/blur.hpp"
#include "scarp/render/maths/vectors.hpp"
#include "scarp/render/surfaces/biomes.hpp"

namespace scarp {
namespace {

// Radians, over which the air's water changes by a factor of e.
constexpr float wetting_reach = 0.15f;
constexpr float drying_reach = 1.8f;

constexpr float lost_to_climb = 0.7f;  // As a logarithm, from the shore to the summit.
constexpr float rain_on_slopes = 0.12f;
constexpr double blur = 0.03;  // Radians.

/// Adds the rain from a wind that blows round one parallel, `way` columns at a step.
void blow(std::span<const float> altitudes, int way, float step, float share, std::span<float> rain) {
  const auto width = static_cast<int>(altitudes.size());
  float water = 0.5f;
  float level = 0;  // The air sinks only slowly behind a range, so small hills there wring out no more.
  // Twice round, so that the start is forgotten.
  for (int count = 0; count < 2 * width; ++count) {
    const int column = way > 0 ? count % width : width - 1 - count % width;
    const float climb = std::max(altitudes[column] - level, 0.f);
    level = std::max({altitudes[column], level - step, 0.f});
    water = altitudes[column] < 0 ? blend(1.f, water, std::exp(-step / wetting_reach))
                                  : water * std::exp(-step / drying_reach - lost_to_climb * climb);
    if (count >= width) rain[column] += share * water * (1 + std::min(rain_on_slopes * climb / step, 1.f));
  }
}

}  // namespace

Grid<float> rainfall(const Grid<float>& altitudes) {
  Grid<float> rain(altitudes.size());
  const auto rows = static_cast<float>(altitudes.height());
  for (int row = 0; row < altitudes.height(); ++row) {
    const float latitude = std::abs(90 - 180 * (static_cast<float>(row) + 0.5f) / rows);
    const float step = 2 * pi * std::cos(radians(latitude)) / static_cast<float>(altitudes.width());
    // Trade winds blow from the east, and those of middle latitudes from the west. Between, air sinks and
    // dries.
    const float westerly = 0.15f + 0.7f * smoothstep(22, 38, latitude) * smoothstep(75, 60, latitude);
    const float rising = 1 - 0.56f * smoothstep(7, 22, latitude) * smoothstep(44, 27, latitude);
    blow(altitudes.row(row), 1, step, rising * westerly, rain.row(row));
    blow(altitudes.row(row), -1, step, rising * (1 - westerly), rain.row(row));
  }
  return blurred(rain, Domain::sphere, blur * rows / std::numbers::pi);
}

}  // namespace scarp
