#include "scarp/gen/audit/spectrum.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "scarp/core/parallel.hpp"
#include "scarp/gen/maths/blur.hpp"
#include "scarp/gen/maths/fourier.hpp"

namespace scarp::audit {
namespace {

constexpr double hole_taper = 3;  // Samples: a σ.
constexpr double least_cycles = 8;
constexpr double highest_frequency = 0.25;
constexpr double leakage = 1e-3;  // Of the texture's strongest ring.

std::vector<float> hann(int length) {
  std::vector<float> window(length);
  for (int n = 0; n < length; ++n)
    window[n] = static_cast<float>(1 - portable::turn((n + 0.5) / length).cos) / 2;
  return window;
}

Spectrum mean_spectrum(std::span<const Surface> surfaces) {
  std::vector<Spectrum> all(surfaces.size());
  parallel_for(static_cast<int>(all.size()), [&](int n) { all[n] = windowed_spectrum(surfaces[n].texture); });
  // Each counts by the independent values that it holds.
  Spectrum mean{Grid<float>(all.front().power.size()), all.front().period};
  double weights = 0;
  for (const Spectrum& one : all) {
    const auto weight = static_cast<float>(1 / one.redundancy);
    for (std::size_t n = 0; n < one.power.values().size(); ++n)
      mean.power.values()[n] += weight * one.power.values()[n];
    weights += weight;
  }
  mean.redundancy = 1 / weights;
  return mean;
}

}  // namespace

Spectrum windowed_spectrum(Grid<float> values) {
  Grid<float> weights(values.size(), 1);
  if (known_count(values) < values.size().area()) {
    std::ranges::transform(values.values(), weights.values().begin(),
                           [](float value) { return !std::isnan(value); });
    weights = blurred(weights, Domain::plane, hole_taper);
    for (float& weight : weights.values()) weight = weight > 0.5F ? (2 * weight - 1) * (2 * weight - 1) : 0;
  }
  const std::vector<float> across = hann(values.width());
  const std::vector<float> down = hann(values.height());
  double squares = 0;
  double fourths = 0;
  for (int y = 0; y < values.height(); ++y) {
    for (int x = 0; x < values.width(); ++x) {
      const double weight = std::isnan(values(x, y)) ? 0 : weights(x, y) * across[x] * down[y];
      values(x, y) *= static_cast<float>(weight);
      squares += weight * weight;
      fourths += weight * weight * weight * weight;
    }
  }
  const Size period{Fourier::quick_length(values.width()), Fourier::quick_length(values.height())};
  if (squares == 0) return {Grid<float>({period.width / 2 + 1, period.height}), period, HUGE_VAL};
  Spectrum spectrum{power_spectrum(values, period), period,
                    static_cast<double>(period.area()) * fourths / (squares * squares)};
  for (float& power : spectrum.power.values()) power /= static_cast<float>(squares);
  return spectrum;
}

HeightSpectrum height_spectrum(std::span<const Surface> surfaces) {
  const Spectrum spectrum = mean_spectrum(surfaces);
  const double aspect = surfaces.front().aspect;
  const Point stretch{std::max(1.0, 1 / aspect), std::max(1.0, aspect)};
  const double side = std::min(spectrum.period.width / stretch.x, spectrum.period.height / stretch.y);
  std::vector<Ring> rings(static_cast<std::size_t>(highest_frequency * side) + 1);
  for (int ky = 0; ky < spectrum.power.height(); ++ky) {
    // The first column holds each of its waves twice.
    for (int kx = 2 * ky > spectrum.period.height ? 1 : 0; kx < spectrum.power.width(); ++kx) {
      const Point frequency = spectrum.frequency(kx, ky);
      const Point wave{frequency.x * stretch.x, frequency.y * stretch.y};
      const double cycles = std::round(side * std::sqrt(wave.x * wave.x + wave.y * wave.y));
      if (cycles > highest_frequency * side) break;
      if (cycles < least_cycles) continue;
      Ring& ring = rings[static_cast<std::size_t>(cycles)];
      ring.frequency = cycles / side;
      ring.waves.push_back({std::atan2(wave.y, wave.x), spectrum.power(kx, ky) / texture_gain(frequency)});
      ring.power += ring.waves.back().power;
    }
  }
  const auto strength = [](const Ring& ring) { return ring.power * texture_gain({ring.frequency, 0}); };
  double strongest = 0;
  for (Ring& ring : rings) {
    ring.power /= std::max<double>(1, static_cast<double>(ring.waves.size()));
    strongest = std::max(strongest, strength(ring));
  }
  std::erase_if(rings, [&](const Ring& ring) { return strength(ring) <= leakage * strongest; });
  return {std::move(rings), spectrum.redundancy};
}

}  // namespace scarp::audit
