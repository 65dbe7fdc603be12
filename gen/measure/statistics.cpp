#include "scarp/gen/measure/statistics.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numeric>

#include "scarp/core/parallel.hpp"
#include "scarp/gen/maths/fourier.hpp"
#include "scarp/gen/maths/sphere.hpp"
#include "scarp/gen/maths/vector_width.hpp"

namespace scarp {
namespace {

struct Mean {
  double sum = 0;
  double weight = 0;

  /// Skips a hole.
  void add(double value) {
    if (std::isnan(value)) return;
    sum += value;
    weight += 1;
  }
};

/// The mean of what `row` adds for each row, summed in one order on any number of threads.
Mean over_rows(const Terrain& terrain, const std::function<Mean(int y)>& row) {
  std::vector<Mean> rows(terrain.heights.height());
  parallel_for(terrain.heights.height(), [&](int y) { rows[y] = row(y); });
  Mean all;
  for (int y = 0; y < terrain.heights.height(); ++y) {
    all.sum += row_weight(terrain, y) * rows[y].sum;
    all.weight += row_weight(terrain, y) * rows[y].weight;
  }
  return all;
}

/// Adds the squared second differences of `count` samples from `here`, whose neighbours lie `stride` away.
SCARP_VECTORISED void add_second_differences(Mean& mean, const float* here, std::ptrdiff_t stride,
                                             int count) {
  // Separate sums in a fixed order let the loop be vectorised, with the same bits on every machine.
  constexpr int lanes = 16;
  std::array<double, lanes> sums{};
  std::array<double, lanes> weights{};
  for (int first = 0; first < count; first += lanes) {
    for (int n = 0, used = std::min(lanes, count - first); n < used; ++n) {
      const double difference = here[first + n - stride] - 2.0 * here[first + n] + here[first + n + stride];
      sums[n] += std::isnan(difference) ? 0 : difference * difference;
      weights[n] += std::isnan(difference) ? 0.0 : 1.0;
    }
  }
  mean.sum = std::accumulate(sums.begin(), sums.end(), mean.sum);
  mean.weight = std::accumulate(weights.begin(), weights.end(), mean.weight);
}

/// Where a stretch of a row or a column starts, and the step between its samples.
struct Segment {
  const float* first = nullptr;
  std::ptrdiff_t stride = 1;
};

/// Stretches of `length` samples without holes, from at most a few hundred rows and columns.
std::vector<Segment> whole_stretches(const Terrain& terrain, int length) {
  constexpr int most_profiles = 256;
  const Grid<float>& heights = terrain.heights;
  std::vector<Segment> stretches;
  const auto search = [&](const float* first, std::ptrdiff_t stride, int count) {
    for (int n = 0, run = 0; n < count; ++n) {
      run = std::isnan(first[n * stride]) ? 0 : run + 1;
      if (run < length) continue;
      stretches.push_back({first + (n + 1 - length) * stride, stride});
      run = length / 2;
    }
  };
  for (int x = 0; x < heights.width(); x += heights.width() / most_profiles + 1) {
    search(&heights(x, 0), heights.width(), heights.height());
  }
  if (terrain.domain == Domain::sphere) return stretches;
  for (int y = 0; y < heights.height(); y += heights.height() / most_profiles + 1) {
    search(&heights(0, y), 1, heights.width());
  }
  return stretches;
}

/// The mean periodogram, after taking out each stretch's chord and tapering it with a Hann window.
std::vector<double> periodogram(const std::vector<Segment>& stretches, int length) {
  std::vector<double> window(length);
  for (int n = 0; n < length; ++n) window[n] = (1 - portable::turn((n + 0.5) / length).cos) / 2;
  const double window_power = 3.0 / 8 * length;
  const Fourier fourier(length);
  std::vector<double> power(length / 2 + 1);
  std::vector<ComplexLanes> values;
  for (std::size_t first = 0; first < stretches.size(); first += ComplexLanes::count) {
    values.assign(length, {});
    for (std::size_t lane = 0; lane < ComplexLanes::count && first + lane < stretches.size(); ++lane) {
      const Segment stretch = stretches[first + lane];
      const double start = stretch.first[0];
      const double slope = (stretch.first[(length - 1) * stretch.stride] - start) / (length - 1);
      for (int n = 0; n < length; ++n) {
        values[n].real[lane] = window[n] * (stretch.first[n * stretch.stride] - start - slope * n);
      }
    }
    fourier.transform(values);
    for (std::size_t k = 0; k < power.size(); ++k) {
      const ComplexLanes::Numbers squares =
          values[k].real * values[k].real + values[k].imaginary * values[k].imaginary;
      for (int lane = 0; lane < ComplexLanes::count; ++lane) power[k] += squares[lane];
    }
  }
  for (double& value : power) value /= window_power * static_cast<double>(stretches.size());
  return power;
}

}  // namespace

Summary summarise(const Terrain& terrain) {
  const auto mean_of = [&](auto function) {
    const Mean mean = over_rows(terrain, [&](int y) {
      Mean row;
      for (const double height : terrain.heights.row(y)) row.add(function(height));
      return row;
    });
    return mean.sum / mean.weight;
  };
  Summary summary{height_range(terrain.heights)};
  summary.mean = mean_of([](double height) { return height; });
  summary.deviation =
      std::sqrt(mean_of([&](double height) { return (height - summary.mean) * (height - summary.mean); }));
  summary.missing =
      std::ranges::count_if(terrain.heights.values(), [](float height) { return std::isnan(height); });
  return summary;
}

std::optional<PowerLaw> fit_power_law(const Curve& curve, double from, double to) {
  Curve logs;
  Point mean;
  PowerLaw law{.from = to, .to = from};
  for (const Point point : curve) {
    if (point.x < from || point.x > to || !(point.y > 0)) continue;
    logs.push_back({portable::log(point.x), portable::log(point.y)});
    mean = {mean.x + logs.back().x, mean.y + logs.back().y};
    law.from = std::min(law.from, point.x);
    law.to = std::max(law.to, point.x);
  }
  if (logs.size() < 2) return std::nullopt;
  mean = {mean.x / static_cast<double>(logs.size()), mean.y / static_cast<double>(logs.size())};
  double covariance = 0;
  double variance = 0;
  for (const Point point : logs) {
    covariance += (point.x - mean.x) * (point.y - mean.y);
    variance += (point.x - mean.x) * (point.x - mean.x);
  }
  law.exponent = covariance / variance;
  law.factor = portable::exp(mean.y - law.exponent * mean.x);
  return law;
}

Curve variogram(const Terrain& terrain) {
  const Grid<float>& heights = terrain.heights;
  const bool plane = terrain.domain == Domain::plane;
  const int longest = plane ? std::max(heights.width(), heights.height()) : heights.height();
  const HeightRange range = height_range(heights);
  // What rounding to floats alone could give a tilted plane.
  const double rounding = 0x1p-23 * std::max(std::abs(range.min), std::abs(range.max));

  Curve curve;
  for (int lag = 1; 2 * lag < longest && (lag <= 2 || 4 * lag <= longest); lag *= 2) {
    const Mean mean = over_rows(terrain, [&](int y) {
      Mean row;
      const int width = heights.width();
      if (plane && 2 * lag < width) add_second_differences(row, &heights(lag, y), lag, width - 2 * lag);
      if (y >= lag && y + lag < heights.height()) {
        add_second_differences(row, &heights(0, y), std::ptrdiff_t{lag} * width, width);
      }
      return row;
    });
    if (mean.sum > rounding * rounding * mean.weight)
      curve.push_back({static_cast<double>(lag), mean.sum / mean.weight});
  }
  return curve;
}

std::optional<PowerLaw> fit_variogram(const Curve& variogram) {
  const auto law = fit_power_law(variogram, 4, 32);
  return law ? law : fit_power_law(variogram, 1, 32);
}

std::optional<double> hurst_exponent(const Terrain& terrain) {
  const auto law = fit_variogram(variogram(terrain));
  return law ? std::optional(law->exponent / 2) : std::nullopt;
}

Curve profile_spectrum(const Terrain& terrain) {
  constexpr int shortest = 16;
  constexpr std::size_t enough_stretches = 16;
  int length =
      static_cast<int>(std::bit_floor<unsigned>(std::max(terrain.heights.width(), terrain.heights.height())));
  std::vector<Segment> stretches = whole_stretches(terrain, length);
  while (stretches.size() < enough_stretches && length > shortest)
    stretches = whole_stretches(terrain, length /= 2);
  if (stretches.empty() || length < shortest) return {};

  const std::vector<double> power = periodogram(stretches, length);
  Curve curve;
  // The window smears the longest wave, so it is left out.
  for (int first = 2, end = 0; first <= length / 2; first = end) {
    end = std::min(std::max(first + 1, first * 126 / 100), length / 2 + 1);
    double sum = 0;
    for (int k = first; k < end; ++k) sum += power[k];
    if (sum > 0) curve.push_back({std::sqrt(first * (end - 1.0)) / length, sum / (end - first)});
  }
  return curve;
}

}  // namespace scarp
