// A flood rises from the outlets, so each sample is reached after the one that it drains to.
#include "scarp/gen/hydrology/flood.hpp"

#include <algorithm>
#include <cmath>
#include <queue>
#include <tuple>

#include "scarp/core/geo/spacing.hpp"
#include "scarp/core/parallel.hpp"
#include "scarp/gen/algorithm.hpp"

namespace scarp {
namespace {

constexpr double working_bytes = 40;
constexpr int unreached = -1;

class Tide {
 public:
  Tide(const Terrain& terrain, const Grid<std::uint8_t>& sinks)
      : terrain_(terrain),
        sinks_(sinks),
        width_(terrain.heights.width()),
        cell_(cell_or_nominal(terrain)),
        full_(terrain.heights),
        levels_(full_.values()),
        receivers_(levels_.size(), unreached) {
    for (int y = 0; y < terrain.heights.height(); ++y)
      widths_.push_back(cell_.east * row_narrowing(terrain, y));
    open_outlets();
    while (!shore_.empty()) {
      stop_if_asked();
      rise();
    }
  }

  Flood finished() && {
    Grid<float> drained = areas();
    return {std::move(full_), std::move(receivers_), std::move(order_), std::move(drained)};
  }

 private:
  Grid<float> areas() const {
    Grid<float> result(terrain_.heights.size(), NAN);
    std::vector<double> inflow(levels_.size());
    for (auto sample = order_.rbegin(); sample != order_.rend(); ++sample) {
      const double area = inflow[*sample] + widths_[*sample / width_] * cell_.north;
      result.values()[*sample] = static_cast<float>(area);
      inflow[receivers_[*sample]] += area;
    }
    return result;
  }

  /// Calls `visit(other, east, south)` for each neighbour that has a height.
  template <class Visit>
  void for_each_neighbour(int sample, const Visit& visit) const {
    for (int south = -1; south <= 1; ++south) {
      for (int east = -1; east <= 1; ++east) {
        const int y = sample / width_ + south;
        int x = sample % width_ + east;
        if (terrain_.domain == Domain::sphere) x = (x + width_) % width_;
        const bool is_inside = x >= 0 && y >= 0 && x < width_ && y < std::ssize(widths_);
        if (is_inside && (east != 0 || south != 0) && !std::isnan(levels_[y * width_ + x]))
          visit(y * width_ + x, east, south);
      }
    }
  }

  bool is_sink(int sample) const {
    return (terrain_.sea_level && terrain_.heights.values()[sample] <= *terrain_.sea_level) ||
           (!sinks_.empty() && sinks_.values()[sample] != 0);
  }

  void reach(int sample, int from) {
    receivers_[sample] = from;
    levels_[sample] = std::max(levels_[sample], levels_[from]);
    shore_.emplace(levels_[sample], terrain_.heights.values()[sample], reached_++, sample);
  }

  void open_outlets() {
    for (int sample = 0; sample < std::ssize(levels_); ++sample) {
      if (std::isnan(levels_[sample])) continue;
      const int y = sample / width_;
      const bool is_polar = terrain_.domain == Domain::sphere && (y == 0 || y + 1 == std::ssize(widths_));
      int missing = is_polar ? 5 : 8;
      for_each_neighbour(sample, [&](int, int, int) { --missing; });
      if (missing > 0 || is_sink(sample)) reach(sample, sample);
    }
    if (!shore_.empty()) return;
    // A dry planet drains to its lowest place.
    const auto lowest = static_cast<int>(std::ranges::min_element(levels_) - levels_.begin());
    reach(lowest, lowest);
  }

  /// Takes the lowest sample of the shore. With no way down, it drains the way that the flood came.
  void rise() {
    const int sample = std::get<3>(shore_.top());
    shore_.pop();
    order_.push_back(sample);
    double steepest = 0;
    for_each_neighbour(sample, [&](int other, int east, int south) {
      if (receivers_[other] == unreached) return reach(other, sample);
      const double fall = static_cast<double>(levels_[sample]) - levels_[other];
      if (fall <= 0 || is_sink(sample)) return;
      const double across = east * widths_[sample / width_];
      const double along = south * cell_.north;
      const double steepness = fall * fall / (across * across + along * along);
      if (steepness > steepest) receivers_[sample] = other;
      steepest = std::max(steepest, steepness);
    });
  }

  /// A level; then what breaks ties, so that a hollow is crossed along its floor and a flat by the shortest
  /// way; and a sample.
  using Entry = std::tuple<float, float, int, int>;

  const Terrain& terrain_;
  const Grid<std::uint8_t>& sinks_;
  int width_;
  CellSize cell_;
  std::vector<double> widths_;  ///< Of each row's cells.
  Grid<float> full_;            ///< The heights, with each hollow full once it is reached.
  std::span<float> levels_;
  std::vector<int> receivers_;
  std::vector<int> order_;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> shore_;
  int reached_ = 0;
};

}  // namespace

Flood flood_of(const Terrain& terrain, const Grid<std::uint8_t>& sinks) {
  require_memory_per_sample(terrain.heights.size(), working_bytes);
  return Tide(terrain, sinks).finished();
}

}  // namespace scarp
