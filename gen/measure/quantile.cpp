#include "scarp/gen/measure/quantile.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numeric>

#include "scarp/core/parallel.hpp"
#include "scarp/gen/maths/sphere.hpp"

namespace scarp {
namespace {

constexpr std::uint32_t sign_bit = 1U << 31;

/// A sample's area as a whole number, so that sums are exact in any order.
std::uint64_t sample_area(Domain domain, int row, int rows) {
  return domain == Domain::sphere ? static_cast<std::uint64_t>(latitude_of(row, rows).cos * 0x1p22) : 1;
}

/// Whole numbers that sort as the floats do.
std::uint32_t sort_key(float value) {
  const auto bits = std::bit_cast<std::uint32_t>(value + 0.0F);
  return (bits & sign_bit) != 0 ? ~bits : bits | sign_bit;
}

float from_sort_key(std::uint32_t key) {
  return std::bit_cast<float>((key & sign_bit) != 0 ? key ^ sign_bit : ~key);
}

/// The area in each of `count` bins. `bin` gives `count` or more for a value to leave out.
template <class Bin>
std::vector<std::uint64_t> histogram(const Grid<float>& values, Domain domain, std::uint32_t count, Bin bin) {
  const int rows = values.height();
  const int strips = std::min(rows, 4 * thread_count());
  Grid<std::uint64_t> parts({static_cast<int>(count), strips});
  parallel_for(strips, [&](int strip) {
    std::vector<std::uint64_t> areas(count);
    for (int y = strip * rows / strips; y < (strip + 1) * rows / strips; ++y) {
      const std::uint64_t area = sample_area(domain, y, rows);
      for (const float value : values.row(y)) {
        const std::uint32_t index = bin(value);
        if (index < count && !std::isnan(value)) areas[index] += area;
      }
    }
    std::ranges::copy(areas, parts.row(strip).begin());
  });
  std::vector<std::uint64_t> areas(count);
  for (int strip = 0; strip < strips; ++strip) {
    for (std::uint32_t index = 0; index < count; ++index) areas[index] += parts.row(strip)[index];
  }
  return areas;
}

float nth_least(std::span<float> values, std::size_t n) {
  std::ranges::nth_element(values, values.begin() + static_cast<std::ptrdiff_t>(n));
  return values[n];
}

}  // namespace

float median(const Grid<float>& grid) {
  // A subsample brackets the median, and only the values between are ordered. After a miss it is widened.
  constexpr std::size_t stride = 61;
  const std::span<const float> values = grid.values();
  std::vector<float> some;
  for (std::size_t n = 0; n < values.size(); n += stride) {
    if (!std::isnan(values[n])) some.push_back(values[n]);
  }
  float low = some.empty() ? -HUGE_VALF : nth_least(some, some.size() * 9 / 20);
  float high = some.empty() ? HUGE_VALF : nth_least(some, some.size() * 11 / 20);
  std::vector<float> between(values.size());
  while (true) {
    std::size_t below = 0;
    std::size_t kept = 0;
    std::size_t above = 0;
    for (const float value : values) {
      below += value < low ? 1 : 0;
      above += value > high ? 1 : 0;
    }
    for (const float value : values) {
      between[kept] = value;
      kept += static_cast<std::size_t>(value >= low) & static_cast<std::size_t>(value <= high);
    }
    if (kept == 0) return std::nanf("");
    const std::size_t rank = (below + kept + above - 1) / 2;
    if (rank >= below && rank < below + kept) return nth_least(std::span(between).first(kept), rank - below);
    low = -HUGE_VALF;
    high = HUGE_VALF;
  }
}

float area_quantile(const Grid<float>& values, Domain domain, double share) {
  // Radix selection, which copies and sorts nothing: each pass settles some more of the answer's bits.
  std::uint32_t prefix = 0;
  int unknown_bits = 32;
  std::uint64_t wanted = 0;
  for (const int bits : {12, 10, 10}) {
    unknown_bits -= bits;
    prefix <<= bits;
    const std::vector<std::uint64_t> areas = histogram(
        values, domain, 1U << bits, [&](float value) { return (sort_key(value) >> unknown_bits) - prefix; });
    if (wanted == 0) {
      const auto total = static_cast<double>(std::reduce(areas.begin(), areas.end()));
      wanted = static_cast<std::uint64_t>(std::max(1.0, std::ceil(share * total)));
    }
    std::uint32_t bin = 0;
    for (; bin + 1 < areas.size() && areas[bin] < wanted; ++bin) wanted -= areas[bin];
    prefix += bin;
  }
  return from_sort_key(prefix);
}

double share_above(const Grid<float>& values, Domain domain, float level) {
  const auto areas = histogram(values, domain, 2, [=](float value) { return value > level ? 1U : 0U; });
  return areas[1] == 0 ? 0 : static_cast<double>(areas[1]) / static_cast<double>(areas[0] + areas[1]);
}

}  // namespace scarp
