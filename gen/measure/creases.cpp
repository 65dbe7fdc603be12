#include "scarp/gen/measure/creases.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <numeric>

#include "scarp/core/error.hpp"
#include "scarp/core/limits.hpp"
#include "scarp/core/parallel.hpp"
#include "scarp/gen/maths/portable.hpp"
#include "scarp/gen/measure/curvature.hpp"
#include "scarp/gen/measure/quantile.hpp"
#include "scarp/gen/measure/statistics.hpp"

namespace scarp {
namespace {

constexpr int directions = 120;  // Every 1.5°.
/// Leaving a batch out moves the worst crease only among the strongest directions, so just these are
/// searched.
constexpr int rival_directions = 12;
constexpr int surfaces_for_hurst = 16;
constexpr double student_t = 2.3646;  // Two-sided 95%, for one fewer degrees of freedom than batches.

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

    const float typical = median(across);
    if (!(typical > negligible_)) return {least};
    const LeaningLines lines(across, way.x / way.y);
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

/// The map and its spike, from mean curvatures. Empty if they are flat.
std::optional<Creasing> find_spike(const CurvatureSums& means, float negligible) {
  Creasing result{.map = means.total()};
  const std::span<float> map = result.map.values();
  const float typical = median(result.map);
  if (!(typical > negligible)) return std::nullopt;
  for (std::size_t n = 0; n < map.size(); ++n) {
    map[n] /= typical;
    if (!(map[n] > result.spike.value)) continue;
    result.spike.value = map[n];
    const std::size_t row = n / result.map.width();
    result.spike_at = {static_cast<double>(n % result.map.width() + crease_border),
                       static_cast<double>(row + crease_border)};
  }
  return result;
}

void find_crease(const Search& search, Creasing& result) {
  std::vector<Line> lines(directions);
  parallel_for(directions, [&](int direction) { lines[direction] = search.strongest(direction, 0); });
  for (const Line& line : lines) result.by_direction.push_back(line.strength);
  const auto worst = std::ranges::max_element(lines, {}, &Line::strength);
  result.crease.value = worst->strength;
  result.angle = 180.0 * static_cast<double>(worst - lines.begin()) / directions;
  result.crease_at = {worst->middle.x + crease_border, worst->middle.y + crease_border};
}

/// The mean of all the batches but one; -1 leaves none out.
CurvatureSums pooled(const std::vector<CurvatureSums>& batches, Size size, int left_out) {
  CurvatureSums sums(size);
  for (int batch = 0; batch < crease_batches; ++batch) {
    if (batch != left_out) sums.add(batches[batch]);
  }
  sums.average();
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

void add_margins(Creasing& result, const std::vector<CurvatureSums>& batches, Size size, float negligible) {
  std::vector<int> rivals(directions);
  std::iota(rivals.begin(), rivals.end(), 0);
  std::ranges::sort(rivals, {},
                    [&](int direction) { return std::pair(-result.by_direction[direction], direction); });
  rivals.resize(rival_directions);

  std::array<double, crease_batches> creases{};
  std::array<double, crease_batches> spikes{};
  parallel_for(crease_batches, [&](int batch) {
    const CurvatureSums rest = pooled(batches, size, batch);
    spikes[batch] = find_spike(rest, negligible).value_or(Creasing{}).spike.value;
    const Search search(rest, negligible);
    for (const int direction : rivals) creases[batch] = search.strongest(direction, creases[batch]).strength;
  });
  result.crease.margin = jackknife_margin(creases);
  result.spike.margin = jackknife_margin(spikes);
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

bool is_copy(const Terrain& a, const Terrain& b) {
  return std::ranges::equal(a.heights.values(), b.heights.values(),
                            [](float p, float q) { return p == q || (std::isnan(p) && std::isnan(q)); });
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
  std::atomic<bool> varied = false;

  StepCounter counter(options.progress, ensemble.name, ensemble.count);
  std::vector<CurvatureSums> batches(crease_batches, CurvatureSums(ensemble.size));
  std::vector<Curve> variograms(std::min(ensemble.count, surfaces_for_hurst));
  parallel_for(crease_batches, [&](int batch) {
    for (int index = batch; index < ensemble.count; index += crease_batches) {
      const Terrain terrain = index == 0 ? first : surface(index);
      batches[batch].add(terrain.heights, scale);
      magnitudes[batch] = std::max(magnitudes[batch], magnitude_of(terrain));
      if (!is_copy(terrain, first)) varied = true;
      if (index < std::ssize(variograms)) variograms[index] = variogram(terrain);
      counter.step();
    }
  });

  // Curvature that rounding to floats alone could give a tilted plane.
  const float rounding = 0x1p-22F * scale * std::ranges::max(magnitudes);
  const float negligible = rounding * rounding;
  const CurvatureSums means = pooled(batches, ensemble.size, -1);
  std::optional<Creasing> result = find_spike(means, negligible);
  if (!result) {
    refuse(ensemble.name +
           ": the surfaces are flat, or missing, over most of their area. Creases are measured "
           "against the usual curvature, so they need ground that is rough throughout.");
  }
  if (!varied) {
    refuse(ensemble.name +
           ": the surfaces are all the same. Creases are measured across seeds, so each needs its own.");
  }
  find_crease(Search(means, negligible), *result);
  result->hurst = mean_hurst(variograms);
  if (options.intervals) add_margins(*result, batches, ensemble.size, negligible);
  return std::move(*result);
}

}  // namespace scarp
