#include "scarp/gen/measure/creases.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <numeric>

#include "scarp/core/error.hpp"
#include "scarp/core/limits.hpp"
#include "scarp/core/parallel.hpp"
#include "scarp/gen/measure/crease_search.hpp"
#include "scarp/gen/measure/statistics.hpp"

namespace scarp {
namespace {

/// Leaving a batch out moves the worst crease only among the strongest directions, so just these are
/// searched.
constexpr int candidate_directions = 12;
constexpr int surfaces_for_hurst = 16;
constexpr double student_t = 2.3646;  // Two-sided 95%, for one fewer degrees of freedom than batches.

/// The mean of all the batches but one; -1 leaves none out.
CurvatureSums pooled(const std::vector<CurvatureSums>& batches, int left_out) {
  CurvatureSums sums(batches.front().size());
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

void add_margins(Creasing& result, const std::vector<CurvatureSums>& batches, float negligible) {
  std::vector<int> candidates(crease_directions);
  std::iota(candidates.begin(), candidates.end(), 0);
  std::ranges::sort(candidates, {},
                    [&](int direction) { return std::pair(-result.by_direction[direction], direction); });
  candidates.resize(candidate_directions);

  std::array<double, crease_batches> creases{};
  std::array<double, crease_batches> spikes{};
  parallel_for(crease_batches, [&](int batch) {
    const CurvatureSums rest = pooled(batches, batch);
    spikes[batch] = find_spike(rest, result.border, negligible).value_or(Creasing{}).spike.value;
    creases[batch] = strongest_crease(rest, negligible, candidates);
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

void check(const Ensemble& ensemble, int border) {
  const Size size = ensemble.size;
  if (ensemble.count < crease_batches) {
    refuse(
        fmt::format("{}: too few surfaces ({}). Creases are measured across seeds, which needs at least {}; "
                    "256 is standard.",
                    ensemble.name, ensemble.count, crease_batches));
  }
  require_crease_room(ensemble.name, size, border);
  const int copies = crease_batches + 3 * std::min(thread_count(), crease_batches);
  require_memory(static_cast<double>(size.area()) * sizeof(float) * CurvatureSums::planes * copies,
                 fmt::format("measuring creases at {}×{}", size.width, size.height));
}

}  // namespace

int crease_border_at(double scale) {
  // The differences reach one sample further than the smoothing.
  return std::max(crease_border, static_cast<int>(smoothing_weights(scale).size()));
}

Creasing measure_creases(const Ensemble& ensemble, const CreaseOptions& options) {
  require_crease_scale(options.scale);
  const int border = crease_border_at(options.scale);
  const std::vector<float> smoothing = smoothing_weights(options.scale);
  check(ensemble, border);
  const auto surface = [&](int index) {
    Terrain terrain = ensemble.surface(index);
    if (terrain.heights.size() != ensemble.size)
      refuse(ensemble.name + ": the surfaces are not all of one size");
    return terrain;
  };

  // One power of two brings every surface near 1, so that squares fit in floats whatever the unit.
  const Terrain first = surface(0);
  const float magnitude = magnitude_of(first);
  const float unit = std::isnormal(magnitude) ? std::ldexp(1.0F, -std::ilogb(magnitude)) : 1;
  std::array<float, crease_batches> magnitudes{};
  std::atomic<bool> varied = false;

  StepCounter counter(options.progress, ensemble.name, ensemble.count);
  std::vector<CurvatureSums> batches(crease_batches, CurvatureSums(inside_border(ensemble.size, border)));
  std::vector<Curve> variograms(options.hurst ? std::min(ensemble.count, surfaces_for_hurst) : 0);
  parallel_for(crease_batches, [&](int batch) {
    for (int index = batch; index < ensemble.count; index += crease_batches) {
      const Terrain terrain = index == 0 ? first : surface(index);
      batches[batch].add(terrain.heights, unit, smoothing);
      magnitudes[batch] = std::max(magnitudes[batch], magnitude_of(terrain));
      if (!is_copy(terrain, first)) varied = true;
      if (index < std::ssize(variograms)) variograms[index] = variogram(terrain);
      counter.step();
    }
  });

  // Curvature that rounding to floats alone could give a tilted plane.
  const float rounding = 0x1p-22F * unit * std::ranges::max(magnitudes);
  const float negligible = rounding * rounding;
  const CurvatureSums means = pooled(batches, -1);
  std::optional<Creasing> result = find_spike(means, border, negligible);
  if (!result) {
    refuse(ensemble.name +
           ": the surfaces are flat, or missing, over most of their area. Creases are measured "
           "against the usual curvature, so they need ground that is rough throughout.");
  }
  if (!varied) {
    refuse(ensemble.name +
           ": the surfaces are all the same. Creases are measured across seeds, so each needs its own.");
  }
  find_crease(means, negligible, *result);
  result->hurst = mean_hurst(variograms);
  if (options.intervals) add_margins(*result, batches, negligible);
  return std::move(*result);
}

}  // namespace scarp
