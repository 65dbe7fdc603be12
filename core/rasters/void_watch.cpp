#include "scarp/core/rasters/void_watch.hpp"

#include <algorithm>

namespace scarp {
namespace {

constexpr std::array usual_marks = {-999999.0F, -99999.0F, -32768.0F, -32767.0F, -32766.0F, -10000.0F,
                                    -9999.99F,  -9999.9F,  -9999.0F,  -8888.0F,  -999.9F,   -999.0F,
                                    9999.0F,    32767.0F,  65535.0F,  99999.0F};

// The gap to the next value that raises a doubt, over the span of the others.
constexpr double usual_mark_gap = 0.1;
constexpr double zero_gap = 0.5;
constexpr double other_gap = 2;

/// Among fewer samples, wide gaps are ordinary.
constexpr std::size_t enough_samples = 64;

}  // namespace

bool is_usual_void_mark(float sample) { return std::ranges::count(usual_marks, sample) > 0; }

void VoidWatch::see(float sample) {
  if (sample < lowest_[1] && sample != lowest_[0])
    lowest_ = {std::min(sample, lowest_[0]), std::max(sample, lowest_[0])};
  if (sample > highest_[1] && sample != highest_[0])
    highest_ = {std::max(sample, highest_[0]), std::min(sample, highest_[0])};
}

void VoidWatch::see(std::span<const float> samples) {
  for (const float sample : samples) see(sample);
  count_ += samples.size();
}

void VoidWatch::join(const VoidWatch& other) {
  for (const float sample : {other.lowest_[0], other.lowest_[1], other.highest_[0], other.highest_[1]}) {
    if (std::isfinite(sample)) see(sample);
  }
  count_ += other.count_;
}

std::optional<float> VoidWatch::void_mark() const {
  const auto [low, above] = lowest_;
  const auto [high, below] = highest_;
  const double others = static_cast<double>(below) - above;
  if (low < 0 && is_usual_void_mark(low) && (!varies() || above - low > usual_mark_gap * others)) return low;
  // Heights that are scaled to fill their type end on a high mark too, so that needs a wider gap.
  if (is_usual_void_mark(high) && count_ >= enough_samples && below > low &&
      high - below > other_gap * (below - low))
    return high;
  return std::nullopt;
}

std::optional<float> VoidWatch::suspect() const {
  if (!std::isfinite(lowest_[1])) return std::nullopt;
  const double others = static_cast<double>(highest_[1]) - lowest_[1];
  for (const auto& [extreme, next] : {lowest_, highest_}) {
    const double gap = std::abs(static_cast<double>(extreme) - next);
    if (is_usual_void_mark(extreme) && gap > usual_mark_gap * others) return extreme;
    if (count_ >= enough_samples && others > 0 && gap > (extreme == 0 ? zero_gap : other_gap) * others)
      return extreme;
  }
  return std::nullopt;
}

}  // namespace scarp
