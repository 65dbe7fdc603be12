// Priority-Flood (Barnes, Lehman and Mulla, 2014): a flood rises from the outlets, lowest place first, so
// each sample is reached after the one that it drains to. Samples are named by their index in the raster.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <queue>
#include <tuple>
#include <vector>

#include "scarp/core/parallel.hpp"
#include "scarp/core/terrain.hpp"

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

/// A priority queue whose entries wait unsorted in bands of height, so that the heap holds only the lowest.
template <class Entry>
class BandedQueue {
 public:
  explicit BandedQueue(HeightRange range)
      : lowest_(range.min), per_height_(bands / std::max(range.span(), 1e-30)) {}

  /// `height` must not fall as entries rise.
  void push(float height, const Entry& entry) {
    const int band = static_cast<int>(std::clamp((height - lowest_) * per_height_, 0.0, bands - 1.0));
    if (band <= band_) return heap_.push(entry);
    waiting_[band].push_back(entry);
  }

  std::optional<Entry> pop() {
    while (heap_.empty() && band_ + 1 < bands) heap_ = Heap(std::greater<>(), std::move(waiting_[++band_]));
    if (heap_.empty()) return std::nullopt;
    const Entry least = heap_.top();
    heap_.pop();
    return least;
  }

  /// The next to be popped, if that is quickly known.
  const Entry* next() const { return heap_.empty() ? nullptr : &heap_.top(); }

 private:
  using Heap = std::priority_queue<Entry, std::vector<Entry>, std::greater<>>;
  static constexpr int bands = 16384;

  double lowest_;
  double per_height_;
  int band_ = 0;
  Heap heap_;
  std::vector<std::vector<Entry>> waiting_{bands};
};

/// A `Priority` is a tuple that begins with the water's level.
template <class Priority>
class PriorityFlood {
 public:
  explicit PriorityFlood(const Grid<float>& heights)
      : is_reached_(heights.size().area()), width_(heights.width()), range_(height_range(heights)) {}

  bool is_reached(int sample) const { return is_reached_[sample] != 0; }
  void reach(int sample) {
    is_reached_[sample] = 1;
    arrivals_.push_back(sample);
  }

  /// Asks `priority_of` each sample as it is reached, and calls `spill` on those that have one, lowest first.
  /// Either may reach more samples.
  /// The flood leaps about the raster, so the `rasters` that they read are fetched a turn ahead.
  template <class PriorityOf, class Spill, class... Rasters>
  void run(const PriorityOf& priority_of, const Spill& spill, const Rasters&... rasters) {
    BandedQueue<std::pair<Priority, int>> open(range_);
    while (true) {
      stop_if_asked();
      // NOLINTNEXTLINE(modernize-loop-convert): the list grows.
      for (std::size_t next = 0; next < arrivals_.size(); ++next) {
        const int sample = arrivals_[next];
        if (const std::optional<Priority> priority = priority_of(sample))
          open.push(std::get<0>(*priority), {*priority, sample});
      }
      arrivals_.clear();
      const auto lowest = open.pop();
      if (!lowest) return;
      if (const auto* next = open.next()) {
        const int last = static_cast<int>(is_reached_.size()) - 1;
        for (const int near :
             {std::max(next->second - width_, 0), next->second, std::min(next->second + width_, last)}) {
          __builtin_prefetch(&is_reached_[near]);
          (__builtin_prefetch(&rasters[near]), ...);
        }
      }
      spill(lowest->second);
    }
  }

 private:
  std::vector<std::uint8_t> is_reached_;
  int width_;
  HeightRange range_;
  std::vector<int> arrivals_;
};

}  // namespace scarp
