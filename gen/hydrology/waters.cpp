#include "scarp/gen/hydrology/waters.hpp"

#include <algorithm>
#include <cmath>

#include "scarp/gen/hydrology/flood.hpp"
#include "scarp/gen/maths/portable.hpp"
#include "scarp/gen/maths/tile.hpp"

namespace scarp {
namespace {

constexpr double least_lake_share = 1e-4;
constexpr double least_lake_samples = 4;
constexpr double least_lake_depth = 0.002;  // Of the relief. Shallower hollows are a plain's unevenness.

// A stream begins where this share of the area drains, at `Wetness::rivers` of 0 and of 1.
constexpr double sparsest_source = 0.06;
constexpr double densest_source = 3e-4;
constexpr double continent_share = 0.02;  // On a planet they are shares of this much of it.
constexpr double least_source_samples = 12;

constexpr int smoothing_passes = 6;  // Enough to hide the raster's eight directions.

// Meanders swing by a share of their length, and only where the fall is below `meander_fall`, in reliefs over
// the longer side.
constexpr double meanders_along_side = 40;
constexpr double meander_swing = 0.13;
constexpr double meander_fall = 0.8;

/// The samples of each hollow. Two that spill at different heights are apart even where they touch.
std::vector<std::vector<int>> hollows_of(const Terrain& terrain, const Flood& flood) {
  const std::span<const float> heights = terrain.heights.values();
  const std::span<const float> levels = flood.levels.values();
  const GridTopology topology = topology_of(terrain);
  std::vector<bool> is_taken(heights.size());
  std::vector<std::vector<int>> hollows;
  for (const int first : flood.order) {
    if (is_taken[first] || !(levels[first] > heights[first])) continue;
    std::vector<int>& hollow = hollows.emplace_back(1, first);
    is_taken[first] = true;
    for (std::size_t next = 0; next < hollow.size(); ++next) {
      const int sample = hollow[next];
      topology.for_each_neighbour(
          in_reading_order, sample % topology.stride, sample / topology.stride, [&](int /*way*/, int other) {
            if (is_taken[other] || levels[other] != levels[first] || !(levels[other] > heights[other]))
              return;
            is_taken[other] = true;
            hollow.push_back(other);
          });
    }
  }
  return hollows;
}

Grid<float> lake_levels(const Terrain& terrain, const Flood& flood, double fullness) {
  const std::span<const float> heights = terrain.heights.values();
  const double least_samples = std::max(least_lake_share * std::ssize(heights), least_lake_samples);
  const double least_depth = least_lake_depth * height_range(terrain.heights).span();
  Grid<float> levels;
  for (const std::vector<int>& hollow : hollows_of(terrain, flood)) {
    const double floor = heights[std::ranges::min(hollow, {}, [&](int sample) { return heights[sample]; })];
    const double rim = flood.levels.values()[hollow.front()];
    if (std::ssize(hollow) < least_samples || rim - floor < least_depth) continue;
    if (levels.empty()) levels = Grid<float>(terrain.heights.size(), NAN);
    const auto level = static_cast<float>(std::lerp(floor, rim, fullness));
    for (const int sample : hollow) {
      if (heights[sample] < level) levels.values()[sample] = level;
    }
  }
  if (terrain.is_periodic && !levels.empty()) close_seams(levels);
  return levels;
}

/// Finds the stations, each after its `next`, and draws their courses.
class RiverNetwork {
 public:
  RiverNetwork(const Terrain& terrain, const Flood& flood, const Grid<float>& lakes, double source_area)
      : terrain_(terrain) {
    const int width = terrain.heights.width();
    double whole = 0;
    for (const int sample : flood.order)
      whole += flood.receivers[sample] == sample ? flood.areas.values()[sample] : 0;
    const auto is_lake = [&](int sample) { return !lakes.empty() && !std::isnan(lakes.values()[sample]); };
    std::vector<int> numbers(flood.receivers.size(), -1);
    const auto station_at = [&](int sample) {
      if (numbers[sample] >= 0) return numbers[sample];
      const int row = sample / width;
      numbers[sample] = static_cast<int>(stations_.size());
      stations_.push_back({{1.0 * (sample % width), 1.0 * row},
                           terrain.heights.values()[sample],
                           static_cast<float>(flood.areas.values()[sample] / whole),
                           numbers[sample]});
      return numbers[sample];
    };
    for (const int sample : flood.order) {
      const int below = flood.receivers[sample];
      if (below == sample || flood.areas.values()[sample] < source_area * whole || is_lake(sample)) continue;
      const int next = station_at(below);
      join(station_at(sample), next);
    }
    for (int at = 0; at < std::ssize(stations_); ++at) {
      int& stem = stations_[stations_[at].next].stem;
      if (stations_[at].next != at && (stem < 0 || stations_[at].area > stations_[stem].area)) stem = at;
    }
  }

  std::vector<Station> drawn() && {
    for (int pass = 0; pass < smoothing_passes; ++pass) smooth();
    meander();
    smooth();
    return std::move(stations_);
  }

 private:
  /// Across a tile's seam, the river runs out at one edge and in at the other.
  void join(int upper, int lower) {
    stations_[upper].next = lower;
    if (!terrain_.is_periodic) return;
    const Size period = period_of(terrain_);
    const Point way = step(stations_[upper], stations_[lower]);
    const Point lap{way.x - std::remainder(way.x, period.width),
                    way.y - std::remainder(way.y, period.height)};
    if (lap.x == 0 && lap.y == 0) return;
    Station inflow = stations_[upper];
    inflow.place = {inflow.place.x + lap.x, inflow.place.y + lap.y};
    Station outflow = stations_[lower];
    outflow.place = {outflow.place.x - lap.x, outflow.place.y - lap.y};
    outflow.next = stations_[upper].next = static_cast<int>(stations_.size());
    stations_.insert(stations_.end(), {outflow, inflow});
  }

  /// On a sphere, the step takes the short way round.
  Point step(const Station& from, const Station& to) const {
    const double east = to.place.x - from.place.x;
    return {terrain_.domain == Domain::sphere ? std::remainder(east, terrain_.heights.width()) : east,
            to.place.y - from.place.y};
  }

  /// Sources and mouths stay where they are.
  bool is_free(int at) const { return stations_[at].stem >= 0 && stations_[at].next != at; }

  void smooth() {
    const std::vector<Station> before = stations_;
    for (int at = 0; at < std::ssize(before); ++at) {
      if (!is_free(at)) continue;
      for (const int other : {before[at].stem, before[at].next}) {
        const Point toward = step(before[at], before[other]);
        stations_[at].place.x += toward.x / 4;
        stations_[at].place.y += toward.y / 4;
      }
    }
  }

  void meander() {
    constexpr double slope_smoothing = 0.85;  // Evens the fall out over several stations.
    constexpr double unevenness = 0.37;       // A slower wave, so that no two bends are alike.
    const double side = std::max(terrain_.heights.width(), terrain_.heights.height());
    const double wavelength = side / meanders_along_side;
    const double steepest = meander_fall * height_range(terrain_.heights).span() / side;
    const std::vector<Station> before = stations_;
    std::vector<double> bends(before.size());
    std::vector<double> falls(before.size(), steepest);
    for (int at = 0; at < std::ssize(before); ++at) {
      const int next = before[at].next;
      const Point down = step(before[at], before[next]);
      const double length = std::sqrt(down.x * down.x + down.y * down.y);
      if (length == 0 || steepest == 0) continue;
      bends[at] = bends[next] + length / wavelength;
      const double fall = std::abs(static_cast<double>(before[at].height) - before[next].height) / length;
      falls[at] = std::lerp(fall, falls[next], slope_smoothing);
      if (!is_free(at)) continue;
      const double wave = portable::turn(bends[at] + portable::turn(unevenness * bends[at]).sin / 4).sin;
      const double swing = meander_swing * wavelength * wave * std::max(1 - falls[at] / steepest, 0.0);
      stations_[at].place.x -= swing * down.y / length;
      stations_[at].place.y += swing * down.x / length;
    }
  }

  const Terrain& terrain_;
  std::vector<Station> stations_;
};

}  // namespace

Waters waters_of(const Terrain& terrain, Wetness wetness) {
  Waters waters;
  if (wetness == Wetness{}) return waters;
  Flood flood = flood_of(terrain);
  if (wetness.lakes > 0) waters.lake_levels = lake_levels(terrain, flood, wetness.lakes);
  if (wetness.rivers == 0) return waters;
  if (wetness.lakes < 1 && !waters.lake_levels.empty()) {
    Grid<std::uint8_t> sinks(terrain.heights.size());
    std::ranges::transform(waters.lake_levels.values(), sinks.values().begin(),
                           [](float level) { return !std::isnan(level); });
    flood = {};  // First, so that two are never held at once.
    flood = flood_of(terrain, sinks);
  }
  const double source_area =
      std::max((terrain.domain == Domain::sphere ? continent_share : 1) * sparsest_source *
                   portable::pow(densest_source / sparsest_source, wetness.rivers),
               least_source_samples / static_cast<double>(terrain.heights.size().area()));
  waters.source_area = static_cast<float>(source_area);
  waters.stations = RiverNetwork(terrain, flood, waters.lake_levels, source_area).drawn();
  return waters;
}

}  // namespace scarp
