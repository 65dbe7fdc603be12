#include "scarp/gen/measure/creases.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "scarp/core/error.hpp"
#include "scarp/core/hash.hpp"
#include "scarp/core/limits.hpp"
#include "scarp/core/parallel.hpp"
#include "scarp/gen/maths/portable.hpp"
#include "scarp/gen/measure/curvature.hpp"
#include "scarp/gen/measure/statistics.hpp"

namespace scarp {
namespace {

constexpr int directions = 120;  // Every 1.5°.
constexpr int surfaces_for_hurst = 16;
constexpr double student_t = 2.3646;  // Two-sided 95%, for one fewer degrees of freedom than batches.

/// Of the values that are not holes; 0 if there are none.
float median(std::vector<float> values) {
  std::erase_if(values, [](float value) { return std::isnan(value); });
  if (values.empty()) return 0;
  const auto middle = values.begin() + std::ssize(values) / 2;
  std::ranges::nth_element(values, middle);
  return *middle;
}

struct Line {
  double strength = 0;
  Point middle;
};

/// Lines that run down `values`, moving `lean` (−1…1) columns a row, resampled so that each is a column.
class LeaningLines {
 public:
  LeaningLines(const Grid<float>& values, double lean)
      : lean_(lean),
        first_(std::floor(std::min(0.0, -lean * (values.height() - 1)))),
        lines_(
            {values.width() + static_cast<int>(std::abs(lean) * (values.height() - 1)) + 2, values.height()},
            std::nanf("")) {
    for (int y = 0; y < values.height(); ++y) {
      const double shift = first_ + lean * y;
      const double whole = std::floor(shift + 1e-9);
      const auto part = static_cast<float>(shift - whole);
      const float* from = values.row(y).data();
      float* to = &lines_(static_cast<int>(-whole), y);
      for (int x = 0; x + 1 < values.width(); ++x) to[x] = from[x] + part * (from[x + 1] - from[x]);
      if (part < 1e-6F) to[values.width() - 1] = from[values.width() - 1];
    }
  }

  /// The median, from a fixed scatter of some thousands of the samples.
  float typical() const {
    const std::span<const float> all = lines_.values();
    std::vector<float> some;
    const std::size_t count = std::min<std::size_t>(all.size(), 4096);
    for (std::size_t n = 0; n < count; ++n) some.push_back(all[(mix(n) >> 32) * all.size() >> 32]);
    return median(std::move(some));
  }

  /// The segment of `length` rows with the largest lower quartile, if that is above `least`. A segment
  /// beats the best so far only if three quarters of it does, which a sliding count tells; so few are sorted.
  Line strongest(int length, float least) const {
    const int width = lines_.width();
    const int needed = length - length / 4;
    Line best{least};
    std::vector<int> above(width);
    const auto count_row = [&](int y, int change) {
      const float* row = lines_.row(y).data();
      for (int x = 0; x < width; ++x) above[x] += row[x] > least ? change : 0;
    };
    std::vector<float> segment(length);
    for (int y = 0; y < lines_.height(); ++y) {
      count_row(y, 1);
      const int top = y + 1 - length;
      if (top < 0) continue;
      int most = 0;
      for (const int count : above) most = std::max(most, count);
      for (int x = 0; most >= needed && x < width; ++x) {
        if (above[x] < needed || std::isnan(lines_(x, top)) || std::isnan(lines_(x, y))) continue;
        for (int n = 0; n < length; ++n) segment[n] = std::max(0.0F, lines_(x, top + n));
        std::ranges::nth_element(segment, segment.begin() + length / 4);
        const double middle = (top + y) / 2.0;
        if (segment[length / 4] > best.strength)
          best = {segment[length / 4], {first_ + x + lean_ * middle, middle}};
      }
      if (best.strength > least) {
        least = static_cast<float>(best.strength);
        std::ranges::fill(above, 0);
        for (int row = top; row <= y; ++row) count_row(row, 1);
      }
      count_row(top, -1);
    }
    return best;
  }

 private:
  double lean_;
  double first_;  ///< The column at which the first line meets row 0.
  Grid<float> lines_;
};

/// Mean curvatures, ready to be searched in any direction.
class Search {
 public:
  explicit Search(const CurvatureSums& means, float negligible)
      : upright_(means), sideways_(means.transposed()), negligible_(negligible) {}

  /// The strongest crease in one direction, over that direction's median; or `least`, if none is stronger.
  Line strongest(int direction, double least) const {
    const portable::UnitVector bearing = portable::turn(direction / (2.0 * directions));
    Point way{bearing.sin, -bearing.cos};
    const bool sideways = std::abs(way.x) > std::abs(way.y);
    if (sideways) std::swap(way.x, way.y);
    const CurvatureSums& means = sideways ? sideways_ : upright_;
    Grid<float> across(means.size());
    means.along({way.y, -way.x}, across);

    const LeaningLines lines(across, way.x / way.y);
    const float typical = lines.typical();
    if (typical <= negligible_) return {least};
    Line line = lines.strongest(static_cast<int>(std::lround(crease_segment * std::abs(way.y))),
                                static_cast<float>(least * typical));
    line.strength /= typical;
    if (sideways) std::swap(line.middle.x, line.middle.y);
    return line;
  }

 private:
  const CurvatureSums& upright_;
  CurvatureSums sideways_;
  float negligible_;
};

/// Both indices, with no margins. `by_direction` is left empty unless `every_direction`. Empty if flat.
std::optional<Creasing> analyse(CurvatureSums sums, float negligible, bool every_direction) {
  sums.average();
  Creasing result{.map = sums.total()};
  const std::span<float> map = result.map.values();
  const float typical = median({map.begin(), map.end()});
  if (typical <= negligible) return std::nullopt;
  for (std::size_t n = 0; n < map.size(); ++n) {
    map[n] /= typical;
    if (!(map[n] > result.spike.value)) continue;
    result.spike.value = map[n];
    const std::size_t row = n / result.map.width();
    result.spike_at = {static_cast<double>(n % result.map.width() + crease_border),
                       static_cast<double>(row + crease_border)};
  }

  const Search search(sums, negligible);
  std::vector<Line> lines(directions);
  if (every_direction) {
    parallel_for(directions, [&](int direction) { lines[direction] = search.strongest(direction, 0); });
    for (const Line& line : lines) result.by_direction.push_back(line.strength);
  } else {
    for (int direction = 0; direction < directions; ++direction) {
      lines[direction] = search.strongest(direction, direction > 0 ? lines[direction - 1].strength : 0);
    }
  }
  const auto worst = std::ranges::max_element(lines, {}, &Line::strength);
  result.crease.value = worst->strength;
  result.angle = 180.0 * static_cast<double>(worst - lines.begin()) / directions;
  result.crease_at = {worst->middle.x + crease_border, worst->middle.y + crease_border};
  return result;
}

/// All the batches but one; -1 leaves none out.
CurvatureSums pooled(const std::vector<CurvatureSums>& batches, Size size, int left_out) {
  CurvatureSums sums(size);
  for (int batch = 0; batch < crease_batches; ++batch) {
    if (batch != left_out) sums.add(batches[batch]);
  }
  return sums;
}

/// From the values that an index takes with each batch left out in turn.
double jackknife_margin(const std::array<double, crease_batches>& values) {
  double mean = 0;
  for (const double value : values) mean += value / crease_batches;
  double squares = 0;
  for (const double value : values) squares += (value - mean) * (value - mean);
  return student_t * std::sqrt(squares * (crease_batches - 1) / crease_batches);
}

std::optional<double> mean_hurst(const std::vector<Curve>& variograms) {
  Curve sum;
  for (const Curve& curve : variograms) {
    if (sum.empty()) {
      sum = curve;
    } else if (curve.size() == sum.size()) {
      for (std::size_t n = 0; n < sum.size(); ++n) sum[n].y += curve[n].y;
    }
  }
  const auto law = fit_variogram(sum);
  return law ? std::optional(law->exponent / 2) : std::nullopt;
}

float magnitude_of(const Terrain& terrain) {
  const HeightRange range = height_range(terrain.heights);
  return std::max(std::abs(range.min), std::abs(range.max));
}

void check(const Ensemble& ensemble) {
  const Size size = ensemble.size;
  if (ensemble.count < crease_batches) {
    refuse(
        fmt::format("{}: too few surfaces ({}). Creases are measured across seeds, which needs at least {}; "
                    "256 is standard.",
                    ensemble.name, ensemble.count, crease_batches));
  }
  if (std::min(size.width, size.height) < min_crease_side) {
    refuse(
        fmt::format("{}: {}×{} is too small. Creases need at least {} samples each way; 257×257 is standard.",
                    ensemble.name, size.width, size.height, min_crease_side));
  }
  const int copies = crease_batches + 3 * std::min(thread_count(), crease_batches);
  require_memory(static_cast<double>(size.area()) * sizeof(float) * CurvatureSums::planes * copies,
                 fmt::format("measuring creases at {}×{}", size.width, size.height));
}

}  // namespace

Creasing measure_creases(const Ensemble& ensemble, const CreaseOptions& options) {
  check(ensemble);
  const auto surface = [&](int index) {
    Terrain terrain = ensemble.surface(index);
    if (terrain.heights.size() != ensemble.size)
      refuse(ensemble.name + ": the surfaces are not all of one size");
    return terrain;
  };

  // One power of two brings every surface near 1, so that squares fit in floats whatever the unit.
  const Terrain first = surface(0);
  const float magnitude = magnitude_of(first);
  const float scale = std::isnormal(magnitude) ? std::ldexp(1.0F, -std::ilogb(magnitude)) : 1;
  std::array<float, crease_batches> magnitudes{};

  StepCounter counter(options.progress, ensemble.name, ensemble.count);
  std::vector<CurvatureSums> batches(crease_batches, CurvatureSums(ensemble.size));
  std::vector<Curve> variograms(std::min(ensemble.count, surfaces_for_hurst));
  parallel_for(crease_batches, [&](int batch) {
    for (int index = batch; index < ensemble.count; index += crease_batches) {
      const Terrain terrain = index == 0 ? first : surface(index);
      batches[batch].add(terrain.heights, scale);
      magnitudes[batch] = std::max(magnitudes[batch], magnitude_of(terrain));
      if (index < std::ssize(variograms)) variograms[index] = variogram(terrain);
      counter.step();
    }
  });

  // Curvature that rounding to floats alone could give a tilted plane.
  const float rounding = 0x1p-22F * scale * std::ranges::max(magnitudes);
  const float negligible = rounding * rounding;
  std::optional<Creasing> result = analyse(pooled(batches, ensemble.size, -1), negligible, true);
  if (!result) {
    refuse(ensemble.name +
           ": the surfaces are flat, or missing, over most of their area. Creases are measured "
           "against the usual curvature, so they need ground that is rough throughout.");
  }
  result->hurst = mean_hurst(variograms);
  if (options.intervals) {
    std::array<double, crease_batches> creases{};
    std::array<double, crease_batches> spikes{};
    parallel_for(crease_batches, [&](int batch) {
      const Creasing rest =
          analyse(pooled(batches, ensemble.size, batch), negligible, false).value_or(Creasing{});
      creases[batch] = rest.crease.value;
      spikes[batch] = rest.spike.value;
    });
    result->crease.margin = jackknife_margin(creases);
    result->spike.margin = jackknife_margin(spikes);
  }
  return std::move(*result);
}

}  // namespace scarp
