#include "scarp/gen/erosion/drainage.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <queue>

#include "scarp/core/parallel.hpp"
#include "scarp/gen/maths/normal.hpp"
#include "scarp/gen/maths/sphere.hpp"

namespace scarp {
namespace {

constexpr std::array<int, 8> east_steps = {1, -1, 0, 0, 1, -1, 1, -1};
constexpr std::array<int, 8> south_steps = {0, 0, 1, -1, 1, 1, -1, -1};

/// The most by which the dice make one way down look gentler than it is.
constexpr float waywardness = 0.8F;

}  // namespace

Drainage::Drainage(Grid<std::uint8_t> outlets, Domain domain, std::uint64_t seed, bool periodic)
    : outlets_(std::move(outlets)),
      domain_(domain),
      seed_(seed),
      periodic_(periodic),
      receivers_(outlets_.size().area()),
      distances_(receivers_.size()),
      areas_(receivers_.size()) {}

template <class Visit>
void Drainage::for_each_neighbour(int x, int y, Visit visit) const {
  const int width = outlets_.width();
  const bool interior = x > 0 && y > 0 && x + 1 < width && y + 1 < outlets_.height();
#pragma GCC unroll 8
  for (int way = 0; way < 8; ++way) {
    int column = x + east_steps[way];
    int row = y + south_steps[way];
    if (!interior) {
      if (periodic_ || domain_ == Domain::sphere) column = (column + width) % width;
      if (periodic_) row = (row + outlets_.height()) % outlets_.height();
      if (column < 0 || column >= width || row < 0 || row >= outlets_.height()) continue;
    }
    visit(way, row * width + column);
  }
}

void Drainage::fill_hollows(Grid<float>& heights) const {
  // A flood rises from the outlets. Ground that is higher than a neighbour already reached needs no turn in
  // the queue, unless it borders lower ground that is not yet reached.
  const std::span<float> values = heights.values();
  const int width = heights.width();
  std::vector<std::uint8_t> reached(outlets_.values().begin(), outlets_.values().end());
  std::vector<int> slopes;
  for (int sample = 0; sample < std::ssize(reached); ++sample) {
    if (reached[sample] != 0) slopes.push_back(sample);
  }
  using Entry = std::pair<float, int>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> rims;
  while (true) {
    for (std::size_t next = 0; next < slopes.size(); ++next) {
      const int sample = slopes[next];
      bool is_rim = false;
      for_each_neighbour(sample % width, sample / width, [&](int /*way*/, int other) {
        if (reached[other] != 0) return;
        if (values[other] > values[sample]) {
          reached[other] = 1;
          slopes.push_back(other);
        } else {
          is_rim = true;
        }
      });
      if (is_rim) rims.emplace(values[sample], sample);
    }
    slopes.clear();
    if (rims.empty()) return;
    const int sample = rims.top().second;
    rims.pop();
    for_each_neighbour(sample % width, sample / width, [&](int /*way*/, int other) {
      if (reached[other] != 0) return;
      reached[other] = 1;
      // An uneven rise lets rivers wander across what was a lake.
      const auto rise = static_cast<float>(1e-6 + 2e-5 * uniform(hash(seed_, other)));
      values[other] = std::max(values[other], values[sample] + rise * (0.1F + std::abs(values[sample])));
      slopes.push_back(other);
    });
  }
}

void Drainage::route(const Grid<float>& heights) {
  const int width = heights.width();
  const float unit = 1 / static_cast<float>(std::max(width, heights.height()));
  const std::span<const float> values = heights.values();
  parallel_for(heights.height(), [&](int y) {
    const float narrowing =
        domain_ == Domain::sphere ? static_cast<float>(latitude_of(y, heights.height()).cos) : 1;
    const float diagonal = std::sqrt(1 + narrowing * narrowing);
    const std::array<float, 8> lengths = {narrowing, narrowing, 1, 1, diagonal, diagonal, diagonal, diagonal};
    std::array<float, 8> inverse_lengths{};
    std::ranges::transform(lengths, inverse_lengths.begin(), [](float length) { return 1 / length; });
    for (int x = 0; x < width; ++x) {
      const int sample = y * width + x;
      const std::uint64_t dice = nth_hash(seed_, sample);
      int receiver = sample;
      int chosen = 0;
      float steepest = outlets_(x, y) != 0 ? std::numeric_limits<float>::infinity() : 0;
      for_each_neighbour(x, y, [&](int way, int other) {
        const auto die = static_cast<float>(static_cast<std::uint8_t>(dice >> (8 * way)));
        const float slope =
            (values[sample] - values[other]) * inverse_lengths[way] * (1 - waywardness / 256 * die);
        const int better = slope > steepest ? -1 : 0;
        receiver += better & (other - receiver);
        chosen += better & (way - chosen);
        steepest = std::max(steepest, slope);
      });
      receivers_[sample] = receiver;
      distances_[sample] = unit * lengths[chosen];
      areas_[sample] = unit * unit * narrowing;
    }
  });
  accumulate();
}

void Drainage::accumulate() {
  constexpr std::uint8_t done = 255;
  const int count = static_cast<int>(receivers_.size());
  std::vector<std::uint8_t> donors_left(count);
  for (int sample = 0; sample < count; ++sample) {
    if (receivers_[sample] != sample) ++donors_left[receivers_[sample]];
  }
  order_.clear();
  order_.reserve(count);
  for (int source = 0; source < count; ++source) {
    for (int sample = source; donors_left[sample] == 0; sample = receivers_[sample]) {
      donors_left[sample] = done;
      order_.push_back(sample);
      if (receivers_[sample] == sample) break;
      areas_[receivers_[sample]] += areas_[sample];
      --donors_left[receivers_[sample]];
    }
  }
}

}  // namespace scarp
