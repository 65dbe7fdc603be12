#include <fmt/core.h>

#include <algorithm>
#include <complex>
#include <numbers>

#include "scarp/gen/audit/check.hpp"
#include "scarp/gen/audit/spectrum.hpp"

namespace scarp::checks {

using namespace audit;

namespace {

using std::numbers::pi;

constexpr std::array folds = {"twofold", "fourfold", "sixfold"};
constexpr int sectors = 24;
/// Aliasing gives exact fractional Brownian motion this much grain at a low H.
constexpr double sampling_grain = 0.01;

Finding check_direction(const Sample& sample) {
  const HeightSpectrum spectrum = height_spectrum(sample.surfaces);
  std::array<std::complex<double>, folds.size()> sums{};
  Bearings rose{std::vector<double>(sectors)};
  std::array<double, sectors> counts{};
  double waves = 0;
  for (const Ring& ring : spectrum.rings) {
    for (const Wave& wave : ring.waves) {
      const double ratio = wave.power / ring.power;
      const std::complex turn = std::polar(1.0, 2 * wave.bearing);
      std::complex<double> term = ratio - 1;
      for (std::complex<double>& sum : sums) sum += term *= turn;
      const long sector = std::lround(sectors * (wave.bearing / pi + 1)) % sectors;
      rose.ratios[sector] += ratio;
      ++counts[sector];
      ++waves;
    }
  }
  if (std::ranges::min(counts) == 0) return undecided("there is too little unbroken ground");
  for (int sector = 0; sector < sectors; ++sector) rose.ratios[sector] /= counts[sector];

  const auto* const worst = std::ranges::max_element(sums, {}, [](auto sum) { return std::abs(sum); });
  const auto index = worst - sums.data();
  const double order = 2.0 * static_cast<double>(index + 1);
  // Each ratio is exponential with a variance of 1, so by chance a coefficient has Rayleigh's distribution.
  const double noise = 2 * std::sqrt(spectrum.redundancy / waves * std::log(folds.size() / false_alarm));
  return {2 * std::abs(*worst) / waves,
          sampling_grain + noise,
          fmt::format("a {} grain, with ridges along {:.0f}°", folds[index],
                      std::fmod(std::round((std::arg(*worst) * 180 / pi + 360) / order), 360 / order)),
          {rose}};
}

}  // namespace

Check direction() {
  return {
      .name = "direction",
      .place = 3,
      .title = "A favoured direction",
      .statistic =
          "How far the power of the waves swings with their bearing, as a share of its mean, in a "
          "pattern of two, four or six lobes.",
      .cause =
          "Two lobes come from unequal scales along the axes. Four or six come from the grid: its "
          "interpolation, its weights or too few gradients.",
      .cure =
          "Scale both axes alike, turn each octave by an angle of its own, and spread the gradients evenly.",
      .picture =
          "Power by the bearing of the ridges, over its mean. Ground with no grain follows the ring "
          "marked 1.",
      .loosest_limit = 0.35,
      .run = check_direction};
}

}  // namespace scarp::checks
