#include "scarp/gen/measure/coverage.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

#include "scarp/core/parallel.hpp"
#include "scarp/gen/algorithm.hpp"
#include "scarp/gen/fields/noise.hpp"
#include "scarp/gen/maths/blur.hpp"
#include "scarp/gen/maths/sphere.hpp"
#include "scarp/gen/measure/quantile.hpp"

namespace scarp {
namespace {

constexpr float infinity = std::numeric_limits<float>::infinity();

/// A share that is missed by less than this needs no ties broken.
constexpr double share_tolerance = 1e-4;

/// A fixed, smooth noise over the raster.
Grid<float> patches(const Terrain& terrain, float frequency) {
  const Size size = terrain.heights.size();
  const Noise noise(0, 3, {.octaves = 6, .hurst = 0.8});
  std::vector<portable::UnitVector> longitudes(size.width);
  for (int x = 0; x < size.width; ++x) longitudes[x] = longitude_of(x, size.width);
  const double step = 2.0 / std::max(size.width, size.height);
  const bool sphere = terrain.domain == Domain::sphere;

  Grid<float> values(size);
  parallel_for(size.height, [&](int y) {
    const portable::UnitVector latitude = latitude_of(y, size.height);
    Places places(size.width);
    for (int x = 0; x < size.width; ++x) {
      places.axis(0)[x] =
          static_cast<float>(frequency * (sphere ? latitude.cos * longitudes[x].cos : x * step));
      places.axis(1)[x] = static_cast<float>(frequency * (sphere ? latitude.cos * longitudes[x].sin : 0));
    }
    places.fill(2, static_cast<float>(frequency * (sphere ? latitude.sin : y * step)));
    noise.evaluate(places);
    std::ranges::copy(places.heights(), values.row(y).begin());
  });
  return values;
}

/// How far tied samples may move: a fraction of the way to the nearest other height.
float tie_room(const Grid<float>& heights, float level) {
  float gap = infinity;
  for (const float height : heights.values()) {
    if (height != level) gap = std::min(gap, std::abs(height - level));
  }
  const double span = height_range(heights).span();
  return span > 0 ? static_cast<float>(std::min(gap / 4.0, span / 500))
                  : std::max(std::abs(level), 1.0F) / 1024;
}

/// Lifts `lifted` of the area that ties at `level` above it, and lowers the rest. Samples among higher
/// ground go first, so that the coast runs on through a flat; where all around is flat, noise decides.
void break_ties(Terrain& terrain, float level, double lifted) {
  const Size size = terrain.heights.size();
  require_memory_per_sample(size, 4 * sizeof(float));
  const std::span<float> heights = terrain.heights.values();
  Grid<float> rank(size);
  std::ranges::transform(heights, rank.values().begin(), [=](float height) {
    return height > level ? 1.0F : height < level ? -1.0F : height - level;
  });
  rank = blurred(rank, terrain.domain, 2);
  const Grid<float> noise = patches(terrain, 1);
  for (std::size_t n = 0; n < heights.size(); ++n) {
    rank.values()[n] = heights[n] == level ? rank.values()[n] + noise.values()[n] / 8 : std::nanf("");
  }

  const float cut = area_quantile(rank, terrain.domain, 1 - lifted);
  const float room = tie_room(terrain.heights, level);
  for (std::size_t n = 0; n < heights.size(); ++n) {
    if (heights[n] != level) continue;
    const float lead = rank.values()[n] - cut;
    heights[n] = level + room * std::clamp(lead, -1.0F, 1.0F);
    if (lead > 0) heights[n] = std::max(heights[n], std::nextafter(level, infinity));
  }
}

}  // namespace

double land_share(const Terrain& terrain, float sea_level) {
  return share_above(terrain.heights, terrain.domain, sea_level);
}

float flood(Terrain& terrain, double share) {
  const float level = area_quantile(terrain.heights, terrain.domain, share);
  const float just_below = std::nextafter(level, -infinity);
  if (share <= 0) return just_below;
  const double land = land_share(terrain, level);
  const double missing = 1 - share - land;
  if (missing > share_tolerance)
    break_ties(terrain, level, missing / (land_share(terrain, just_below) - land));
  return level;
}

Grid<float> polar_ice(const Terrain& terrain, float sea_level, double share) {
  const Size size = terrain.heights.size();
  require_memory_per_sample(size, 4 * sizeof(float));
  const double above_sea = static_cast<double>(height_range(terrain.heights).max) - sea_level;
  const Grid<float> ground = blurred(terrain.heights, terrain.domain, 1);
  Grid<float> cold = patches(terrain, 2.5F);
  parallel_for(size.height, [&](int y) {
    const double latitude = std::abs(size.height - 1 - 2 * y) * std::numbers::pi / (2 * size.height);
    for (int x = 0; x < size.width; ++x) {
      // Land holds ice further from the pole than sea does, and mountains further still.
      const double height =
          above_sea > 0 && ground(x, y) > sea_level ? (ground(x, y) - sea_level) / above_sea : 0;
      cold(x, y) =
          static_cast<float>(latitude + 0.09 * cold(x, y) + std::min(2 * height, 0.06) + 0.22 * height);
    }
  });

  Grid<float> without_holes = cold;
  for (std::size_t n = 0; n < cold.values().size(); ++n) {
    if (std::isnan(ground.values()[n])) without_holes.values()[n] = ground.values()[n];
  }
  float edge = area_quantile(without_holes, terrain.domain, 1 - share);
  if (share <= 0 || share >= 1) edge += share <= 0 ? 1 : -1;
  for (float& value : cold.values()) value -= edge;
  return cold;
}

}  // namespace scarp
