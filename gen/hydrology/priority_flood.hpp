// Priority-Flood (Barnes, Lehman and Mulla, 2014): a flood rises from the outlets, lowest place first, so
// each sample is reached after the one that it drains to. Samples are named by their index in the raster.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <queue>
#include <vector>

#include "scarp/core/grid.hpp"
#include "scarp/core/parallel.hpp"

namespace scarp {

struct GridStep {
  int east;
  int south;
};

/// The eight steps to a sample's neighbours. Their order breaks ties.
using D8 = std::array<GridStep, 8>;

inline constexpr D8 in_reading_order = {
    {{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}}};

struct GridTopology {
  Size size;
  bool wraps_east = false;
  bool wraps_south = false;
  int stride = size.width;  ///< From the index of one row to the next. A tile has a column beyond `size`.

  /// Calls `visit(index in steps, neighbour)` for each neighbour that the raster has.
  template <class Visit>
  void for_each_neighbour(const D8& steps, int x, int y, const Visit& visit) const {
    const auto [width, height] = size;
    const bool is_interior = x > 0 && y > 0 && x + 1 < width && y + 1 < height;
#pragma GCC unroll 8
    for (int way = 0; way < 8; ++way) {
      int column = x + steps[way].east;
      int row = y + steps[way].south;
      if (!is_interior) {
        if (wraps_east) column = (column + width) % width;
        if (wraps_south) row = (row + height) % height;
        if (column < 0 || column >= width || row < 0 || row >= height) continue;
      }
      visit(way, row * stride + column);
    }
  }
};

template <class Priority>
class PriorityFlood {
 public:
  explicit PriorityFlood(Size size) : is_reached_(size.area()) {}

  bool is_reached(int sample) const { return is_reached_[sample] != 0; }
  void reach(int sample) {
    is_reached_[sample] = 1;
    arrivals_.push_back(sample);
  }

  /// Asks `priority_of` each sample as it is reached, and calls `spill` on those that have one, lowest first.
  /// Either may reach more samples.
  template <class PriorityOf, class Spill>
  void run(const PriorityOf& priority_of, const Spill& spill) {
    using Entry = std::pair<Priority, int>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
    while (true) {
      stop_if_asked();
      // NOLINTNEXTLINE(modernize-loop-convert): the list grows.
      for (std::size_t next = 0; next < arrivals_.size(); ++next) {
        const int sample = arrivals_[next];
        if (const std::optional<Priority> priority = priority_of(sample)) open.emplace(*priority, sample);
      }
      arrivals_.clear();
      if (open.empty()) return;
      const int lowest = open.top().second;
      open.pop();
      spill(lowest);
    }
  }

 private:
  std::vector<std::uint8_t> is_reached_;
  std::vector<int> arrivals_;
};

}  // namespace scarp
