#include <fmt/core.h>

#include <algorithm>
#include <numbers>
#include <utility>

#include "scarp/gen/audit/check.hpp"
#include "scarp/gen/audit/spectrum.hpp"
#include "scarp/gen/measure/quantile.hpp"

namespace scarp::checks {

using namespace audit;

namespace {

constexpr double least_cycles = 4;
constexpr double values_per_ring = 40;  // Independent ones, for a steady median.
constexpr double least_rings = 4;
constexpr int neighbourhood = 10;  // Bins each way.
/// The medians are noisy, which lifts the highest ratio by a share of this over the root of the count of
/// independent values, and a little besides. Both are fitted to Gaussian surfaces.
constexpr double median_noise = 5;
constexpr double margin = 1.1;
constexpr int lattice_picture_side = 128;

/// Each power over the median at its frequency. The longest waves, and those under two samples, are holes.
Grid<float> over_rings(const Spectrum& spectrum) {
  const int side = std::min(spectrum.period.width, spectrum.period.height);
  Grid<float> cycles(spectrum.power.size(), NAN);
  std::vector<std::vector<float>> rings(side / 2 + 1);
  for (int ky = 0; ky < cycles.height(); ++ky) {
    for (int kx = 0; kx < cycles.width(); ++kx) {
      const auto [x, y] = spectrum.frequency(kx, ky);
      const double radius = side * std::sqrt(x * x + y * y);
      if (radius < least_cycles || 2 * radius > side) continue;
      cycles(kx, ky) = static_cast<float>(radius);
      rings[static_cast<int>(radius)].push_back(spectrum.power(kx, ky));
    }
  }
  // Thin rings are joined. The spectrum falls steeply, so its logarithm is interpolated between them.
  Curve levels;
  std::vector<float> powers;
  double radii = 0;
  for (int ring = 0; ring < std::ssize(rings); ++ring) {
    powers.insert(powers.end(), rings[ring].begin(), rings[ring].end());
    radii += (ring + 0.5) * static_cast<double>(rings[ring].size());
    const auto count = static_cast<double>(powers.size());
    if (count < values_per_ring * spectrum.redundancy) continue;
    levels.push_back({std::exchange(radii, 0) / count, std::log(middle_of(powers))});
    powers.clear();
  }
  if (static_cast<double>(levels.size()) < least_rings) return {};
  std::ranges::transform(
      cycles.values(), spectrum.power.values(), cycles.values().begin(), [&](float radius, float power) {
        if (std::isnan(radius)) return radius;
        const auto next =
            std::ranges::lower_bound(levels.begin() + 1, levels.end() - 1, radius, {}, &Point::x);
        const Point last = *(next - 1);
        return static_cast<float>(
            power /
            std::exp(std::lerp(last.y, next->y, std::max((radius - last.x) / (next->x - last.x), 0.0))));
      });
  return cycles;
}

/// The whole plane, with the longest waves in the middle.
Grid<float> centred(const Grid<float>& half) {
  const int reach = half.width() - 1;
  const int rows = half.height();
  Grid<float> whole({2 * reach, rows});
  for (int y = 0; y < rows; ++y) {
    const int ky = (y + (rows + 1) / 2) % rows;
    for (int x = 0; x < 2 * reach; ++x)
      whole(x, y) = x < reach ? half(reach - x, (rows - ky) % rows) : half(x - reach, ky);
  }
  return whole;
}

Finding judge_lattice(const Surface& surface, double chance) {
  Grid<float> roughness = surface.texture;
  for (float& value : roughness.values()) value = value * value - 1;
  const Spectrum spectrum = windowed_spectrum(std::move(roughness));
  const auto bins = static_cast<double>(spectrum.power.size().area());
  const Grid<float> ratios = over_rings(spectrum);
  if (ratios.empty()) return undecided("there is too little unbroken ground");
  const Grid<float> whole = centred(ratios);

  // A stretched surface lifts a whole side of each ring, and that is no peak.
  const int middle_x = whole.width() / 2;
  const int middle_y = whole.height() / 2;
  float highest = 0;
  Point peak;
  for (int y = 0; y < whole.height(); ++y) {
    for (int x = 0; x <= middle_x; ++x) {
      if (!(whole(x, y) > highest)) continue;
      const Point at{1.0 * x, 1.0 * y};
      const float ratio =
          whole(x, y) / std::max(1.0F, median(relief_about(whole, at, 2 * neighbourhood + 1).values));
      if (ratio > highest)
        peak = {(middle_x - x) / (1.0 * spectrum.period.width), (middle_y - y) / (1.0 * whole.height())};
      highest = std::max(highest, ratio);
    }
  }
  // By chance each power is exponential, and its median is ln 2 of its mean.
  return {highest,
          (margin + median_noise * std::sqrt(spectrum.redundancy / bins)) * std::log(bins / chance) /
              std::numbers::ln2,
          fmt::format("roughness that recurs every {:.1f} samples", 1 / std::hypot(peak.x, peak.y)),
          {HeatMap{.values = peaks_of(whole, lattice_picture_side),
                   .edges = {-0.5, 0.5, 0.5, -0.5},
                   .x_label = "Cycles a column",
                   .y_label = "Cycles a row",
                   .scale = ValueScale{"Power over its ring’s median", 2, 200, true},
                   .rings = {peak, {-peak.x, -peak.y}}}}};
}

}  // namespace

Check lattice() {
  return {.name = "lattice",
          .place = 4,
          .title = "A lattice",
          .statistic =
              "The highest peak in the spectrum of the squared curvature, over the median at its "
              "wavelength. A peak means that rough and smooth places lie on a regular grid.",
          .cause =
              "Noise or subdivision bends the ground differently at the nodes of its grid and between them. "
              "Enlarging a raster does the same.",
          .cure =
              "Turn and shift each octave, with a ratio between octaves that is not a whole number, or use a "
              "method with no grid, such as spectral synthesis.",
          .picture =
              "The two-dimensional spectrum of the squared curvature. A lattice is a pattern of bright "
              "points.",
          .run = [](const Sample& sample) { return median_finding(sample, judge_lattice); }};
}

}  // namespace scarp::checks
