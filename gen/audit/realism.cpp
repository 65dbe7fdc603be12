#include "scarp/gen/audit/realism.hpp"

#include <algorithm>
#include <array>

#include "scarp/core/geo/spacing.hpp"
#include "scarp/core/parallel.hpp"
#include "scarp/gen/audit/spectrum.hpp"
#include "scarp/gen/hydrology/flood.hpp"
#include "scarp/gen/maths/sphere.hpp"
#include "scarp/gen/measure/experiments.hpp"
#include "scarp/gen/measure/quantile.hpp"

namespace scarp::audit {
namespace {

constexpr double least_sea = 0.01;  // Of the area.
constexpr int height_bins = 50;
constexpr int octaves = 32;
constexpr int depth_octaves = 12;
constexpr double least_streams = 30;  // Samples in an octave of area.
constexpr double first_stream = 8;    // Cells drained. Above that are hillsides.
constexpr double last_stream = 4096;  // Larger streams are too few in a small raster.
constexpr double short_waves = 0.1;   // Cycles a sample.

/// Sums of area, but for `falls`.
struct Tallies {
  double land = 0;
  double hollows = 0;
  double height = 0;
  std::array<double, height_bins> by_height{};
  std::array<double, depth_octaves> by_depth{};  ///< Deeper than a half of the relief, a quarter…
  std::vector<Ratio> falls = std::vector<Ratio>(octaves, {0, 0});  ///< Slopes and their count, by area.
};

void add_land(Tallies& tallies, Terrain terrain, const Flood& flood) {
  const std::span<float> heights = terrain.heights.values();
  for (float& height : heights) height = terrain.sea_level && height <= *terrain.sea_level ? NAN : height;
  if (known_count(terrain.heights) == 0) return;
  const HeightRange range = height_range(terrain.heights);
  if (range.span() == 0) return;
  const GroundSpacing spacing(terrain);
  const int width = terrain.heights.width();
  for (int y = 0, sample = 0; y < terrain.heights.height(); ++y) {
    const double weight = row_weight(terrain, y);
    for (int x = 0; x < width; ++x, ++sample) {
      const double height = heights[sample];
      if (std::isnan(height)) continue;
      const double share = (height - range.min) / range.span();
      tallies.land += weight;
      tallies.height += weight * share;
      tallies.by_height[std::min(height_bins - 1, static_cast<int>(share * height_bins))] += weight;
      if (const double depth = (flood.levels(x, y) - height) / range.span(); depth > 0) {
        tallies.hollows += weight;
        for (int octave = std::max(0, -1 - std::ilogb(depth)); octave < depth_octaves; ++octave)
          tallies.by_depth[octave] += weight;
        continue;
      }
      const int next = flood.receivers[sample];
      const double fall = height - flood.levels.values()[next];
      if (!(fall > 0) || std::isnan(heights[next])) continue;
      const GroundCell cell = spacing.at(x, y);
      const double east = next % width == x ? 0 : cell.width;
      const double south = next / width == y ? 0 : cell.height;
      Ratio& octave = tallies.falls[std::clamp(
          std::ilogb(flood.areas(x, y) / (cell.width * cell.height) + 0.5), 0, octaves - 1)];
      octave = {octave.numerator + fall / std::sqrt(east * east + south * south), octave.denominator + 1};
    }
  }
}

/// The exponent with which `curve` falls. The curve is scaled so that the fit is 1 at `from`.
double decay_of(Curve& curve, double from, double to) {
  const auto law = fit_power_law(curve, from, to);
  if (!law) curve.clear();
  for (Point& point : curve) point.y /= law->factor * std::pow(from, law->exponent);
  return law ? -law->exponent : NAN;
}

/// In thirds of an octave.
Curve power_curve(std::span<const Surface> surfaces) {
  std::map<long, std::vector<Point>> bands;
  for (const Ring& ring : height_spectrum(surfaces).rings)
    bands[std::lround(std::ceil(3 * std::log2(ring.frequency)))].push_back(
        {std::log(ring.frequency), std::log(ring.power)});
  Curve curve;
  for (const auto& [band, logs] : bands) {
    Point sum;
    for (const Point one : logs) sum = {sum.x + one.x, sum.y + one.y};
    const auto count = static_cast<double>(logs.size());
    curve.push_back({std::exp(sum.x / count), std::exp(sum.y / count)});
  }
  return curve;
}

}  // namespace

Realism measure_realism(std::span<const Terrain> terrains, std::span<const Surface> surfaces) {
  std::vector<Terrain> flooded(terrains.begin(), terrains.end());
  std::vector<Flood> floods(terrains.size());
  parallel_for(static_cast<int>(floods.size()), [&](int index) {
    Terrain& terrain = flooded[index];
    const float lowest = height_range(terrain.heights).min;
    if (!terrain.sea_level && share_above(terrain.heights, terrain.domain, lowest) < 1 - least_sea)
      terrain.sea_level = lowest;
    floods[index] = flood_of(terrain);
  });
  Tallies tallies;
  for (std::size_t index = 0; index < floods.size(); ++index)
    add_land(tallies, std::move(flooded[index]), floods[index]);

  Realism realism{.powers = power_curve(surfaces)};
  realism.spectrum = decay_of(realism.powers, short_waves, 1);
  if (tallies.land == 0) return realism;
  realism.basins = tallies.hollows / tallies.land;
  realism.hypsometry = tallies.height / tallies.land;
  for (int octave = 0; octave < octaves; ++octave) {
    const auto [sum, count] = tallies.falls[octave];
    if (count >= least_streams) realism.slopes.push_back({std::exp2(octave + 0.5) - 0.5, sum / count});
  }
  realism.concavity = decay_of(realism.slopes, first_stream, last_stream);
  for (int octave = 0; octave < depth_octaves; ++octave) {
    if (tallies.by_depth[octave] > 0)
      realism.depths.push_back({std::exp2(-1 - octave), tallies.by_depth[octave] / tallies.land});
  }
  realism.heights = {{0, 1}};
  for (int bin = height_bins - 1; bin >= 0; --bin)
    realism.heights.push_back(
        {realism.heights.back().x + tallies.by_height[bin] / tallies.land, 1.0 * bin / height_bins});
  return realism;
}

}  // namespace scarp::audit
