#include "scarp/gen/hydrology/drainage.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "scarp/core/parallel.hpp"
#include "scarp/gen/maths/normal.hpp"
#include "scarp/gen/maths/sphere.hpp"

namespace scarp {
namespace {

constexpr D8 ways = {{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}}};

/// The largest share by which a slope is lessened at random.
constexpr float slope_jitter = 0.8F;

}  // namespace

Drainage::Drainage(Grid<std::uint8_t> outlets, Domain domain, std::uint64_t seed, bool periodic)
    : outlets_(std::move(outlets)),
      domain_(domain),
      seed_(seed),
      topology_{outlets_.size(), periodic || domain == Domain::sphere, periodic},
      receivers_(outlets_.size().area()),
      distances_(receivers_.size()),
      areas_(receivers_.size()) {}

void Drainage::fill_hollows(Grid<float>& heights) const {
  const std::span<float> values = heights.values();
  const int width = heights.width();
  PriorityFlood<std::tuple<float>> flood(heights);
  for (int sample = 0; sample < std::ssize(values); ++sample) {
    if (outlets_.values()[sample] != 0) flood.reach(sample);
  }
  const auto for_each_unreached = [&](int sample, const auto& visit) {
    topology_.for_each_neighbour(ways, sample % width, sample / width, [&](int /*way*/, int other) {
      if (!flood.is_reached(other)) visit(other);
    });
  };
  // Higher ground is reached at once. Only a sample that borders lower ground waits in the queue.
  const auto climb = [&](int sample) {
    std::optional<std::tuple<float>> rim;
    for_each_unreached(sample, [&](int other) {
      if (values[other] > values[sample]) return flood.reach(other);
      rim = values[sample];
    });
    return rim;
  };
  flood.run(
      climb,
      [&](int sample) {
        for_each_unreached(sample, [&](int other) {
          // An uneven rise lets rivers wander across what was a lake.
          const auto rise = static_cast<float>(1e-6 + 2e-5 * uniform(hash(seed_, other)));
          values[other] = std::max(values[other], values[sample] + rise * (0.1F + std::abs(values[sample])));
          flood.reach(other);
        });
      },
      values);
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
      const std::uint64_t random_bytes = nth_hash(seed_, sample);
      int receiver = sample;
      int chosen = 0;
      float steepest = outlets_(x, y) != 0 ? std::numeric_limits<float>::infinity() : 0;
      topology_.for_each_neighbour(ways, x, y, [&](int way, int other) {
        const auto random = static_cast<float>(static_cast<std::uint8_t>(random_bytes >> (8 * way)));
        const float slope =
            (values[sample] - values[other]) * inverse_lengths[way] * (1 - slope_jitter / 256 * random);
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
