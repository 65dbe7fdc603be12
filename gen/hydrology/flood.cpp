#include "scarp/gen/hydrology/flood.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "scarp/core/geo/spacing.hpp"
#include "scarp/gen/algorithm.hpp"
#include "scarp/gen/hydrology/priority_flood.hpp"
#include "scarp/gen/maths/tile.hpp"

namespace scarp {
namespace {

constexpr double working_bytes = 32;
constexpr int no_receiver = -1;

/// The water's level, the ground's height and the order of arrival. So a hollow is crossed along its floor,
/// and a flat by the shortest way.
using Priority = std::tuple<float, float, int>;

Grid<double> drained_areas(const Flood& flood, const GroundSpacing& spacing) {
  Grid<double> areas(flood.levels.size());
  const std::span<double> inflow = areas.values();  // Until a sample's own turn.
  for (auto sample = flood.order.rbegin(); sample != flood.order.rend(); ++sample) {
    const GroundCell cell = spacing.at(*sample % areas.width(), *sample / areas.width());
    inflow[*sample] += cell.width * cell.height;
    if (flood.receivers[*sample] != *sample) inflow[flood.receivers[*sample]] += inflow[*sample];
  }
  for (std::size_t sample = 0; sample < inflow.size(); ++sample) {
    if (flood.receivers[sample] == no_receiver) inflow[sample] = NAN;
  }
  return areas;
}

}  // namespace

GridTopology topology_of(const Terrain& terrain) {
  return {period_of(terrain), terrain.is_periodic || terrain.domain == Domain::sphere, terrain.is_periodic,
          terrain.heights.width()};
}

Flood flood_of(const Terrain& terrain, const Grid<std::uint8_t>& sinks) {
  const Size size = terrain.heights.size();
  require_memory_per_sample(size, working_bytes);
  const GroundSpacing spacing(terrain);
  Flood result{terrain.heights, std::vector<int>(size.area(), no_receiver)};
  const std::span<const float> heights = terrain.heights.values();
  const std::span<float> levels = result.levels.values();
  PriorityFlood<Priority> flood(terrain.heights);
  result.order.reserve(size.area());

  const GridTopology topology = topology_of(terrain);
  const auto for_each_neighbour = [&](int sample, const auto& visit) {
    topology.for_each_neighbour(in_reading_order, sample % size.width, sample / size.width,
                                [&](int way, int other) {
                                  if (!std::isnan(levels[other])) visit(other, in_reading_order[way]);
                                });
  };
  const auto is_sink = [&](int sample) {
    return (terrain.sea_level && heights[sample] <= *terrain.sea_level) ||
           (!sinks.empty() && sinks.values()[sample] != 0);
  };
  const auto reach = [&](int sample, int from) {
    result.receivers[sample] = from;
    levels[sample] = std::max(levels[sample], levels[from]);
    flood.reach(sample);
  };
  // A sample with no way down drains the way that the flood came.
  const auto spill = [&](int sample) {
    result.order.push_back(sample);
    double steepest = 0;
    const GroundCell cell = spacing.at(sample % size.width, sample / size.width);
    for_each_neighbour(sample, [&](int other, GridStep step) {
      if (!flood.is_reached(other)) return reach(other, sample);
      const double fall = static_cast<double>(levels[sample]) - levels[other];
      if (fall <= 0 || is_sink(sample)) return;
      const double across = step.east * cell.width;
      const double along = step.south * cell.height - step.east * cell.skew;
      const double steepness = fall * fall / (across * across + along * along);
      if (steepness > steepest) result.receivers[sample] = other;
      steepest = std::max(steepest, steepness);
    });
  };

  bool has_outlet = false;
  for (int sample = 0; sample < std::ssize(levels); ++sample) {
    const int y = sample / size.width;
    if (std::isnan(levels[sample]) || sample % size.width == topology.size.width || y == topology.size.height)
      continue;
    stop_if_asked();
    int missing =
        terrain.domain == Domain::sphere && (y == 0 || y + 1 == size.height) ? 5 : 8;  // A pole is no edge.
    for_each_neighbour(sample, [&](int, GridStep) { --missing; });
    if (missing <= 0 && !is_sink(sample)) continue;
    reach(sample, sample);
    has_outlet = true;
  }
  // A dry planet or tile drains to its lowest place.
  if (const auto lowest = static_cast<int>(std::ranges::min_element(levels) - levels.begin()); !has_outlet)
    reach(lowest, lowest);
  int arrivals = 0;
  const auto priority_of = [&](int sample) -> std::optional<Priority> {
    // Nothing drains to the open sea, which would otherwise fill the queue.
    bool is_offshore = is_sink(sample);
    if (is_offshore)
      for_each_neighbour(sample, [&](int other, GridStep) { is_offshore = is_offshore && is_sink(other); });
    if (!is_offshore) return Priority{levels[sample], heights[sample], arrivals++};
    result.order.push_back(sample);
    return std::nullopt;
  };
  flood.run(priority_of, spill, heights, levels, result.receivers);
  result.areas = drained_areas(result, spacing);
  if (terrain.is_periodic) {
    close_seams(result.levels);
    close_seams(result.areas);
  }
  return result;
}

}  // namespace scarp
