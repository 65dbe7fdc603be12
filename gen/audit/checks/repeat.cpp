#include <fmt/core.h>

#include <algorithm>

#include "scarp/gen/audit/check.hpp"
#include "scarp/gen/maths/fourier.hpp"

namespace scarp::checks {

using namespace audit;

namespace {

constexpr int least_shift = 32;
constexpr double least_overlap = 1.0 / 8;
constexpr int near_shift = 16;       // Each way. A clean texture is unrelated to itself beyond it.
constexpr double least_limit = 0.1;  // A likeness that no eye would see.
constexpr double as_high = 0.9;  // Of the highest peak. The period is the shortest shift that reaches this.
constexpr int repeat_picture_side = 128;

/// The sums of products for shifts of up to `reach` columns either way, and up to that many rows down.
Grid<float> lagged_sums(const Grid<float>& values, Size reach) {
  const Size period{Fourier::quick_length(values.width() + reach.width),
                    Fourier::quick_length(values.height() + reach.height)};
  const Grid<float> power = transposed(power_spectrum(values, period));
  Grid<float> sums({2 * reach.width + 1, reach.height + 1});
  const auto column = [&](int kx, std::span<Complex> waves) {
    const double scale = (kx == 0 || 2 * kx == period.width ? 1.0 : 2.0) / static_cast<double>(period.area());
    for (int ky = 0; ky < period.height; ++ky) waves[ky] = {scale * power(ky, kx)};
  };
  sum_waves(period, sums.height(), column, [&](int y, std::span<const double> row) {
    std::ranges::copy(row.first(reach.width + 1), std::ranges::copy(row.last(reach.width), &sums(0, y)).out);
  });
  return sums;
}

/// As `lagged_sums`, over the pairs that there are and the variance. A hole where they are too few.
Grid<float> autocorrelation(const Grid<float>& texture, Size reach) {
  const std::size_t known = known_count(texture);
  Grid<float> pairs;
  if (known < texture.size().area()) {
    Grid<float> ones = texture;
    for (float& value : ones.values()) value = std::isnan(value) ? 0 : 1;
    pairs = lagged_sums(ones, reach);
  }
  Grid<float> sums = lagged_sums(texture, reach);
  const float variance = sums(reach.width, 0) / static_cast<float>(known);
  for (int y = 0; y < sums.height(); ++y) {
    for (int x = 0; x < sums.width(); ++x) {
      const float overlap = !pairs.empty() ? pairs(x, y)
                                           : static_cast<float>(texture.width() - std::abs(x - reach.width)) *
                                                 static_cast<float>(texture.height() - y);
      sums(x, y) = overlap < least_overlap * static_cast<double>(known)
                       ? NAN
                       : std::min(1.0F, sums(x, y) / (overlap * variance));
    }
  }
  return sums;
}

HeatMap picture_of(const Grid<float>& half, Size reach, Point shift) {
  Grid<float> whole({half.width(), 2 * reach.height + 1});
  for (int y = 0; y < half.height(); ++y) {
    std::ranges::reverse_copy(half.row(y), &whole(0, reach.height - y));
    std::ranges::copy(half.row(y), &whole(0, reach.height + y));
  }
  return {.values = peaks_of(whole, repeat_picture_side),
          .edges = {-reach.width - 0.5, reach.height + 0.5, reach.width + 0.5, -reach.height - 0.5},
          .x_label = "Shift in columns",
          .y_label = "Shift in rows",
          .scale = ValueScale{"Autocorrelation", 0, 1},
          .rings = {shift}};
}

/// Two places that look alike, joined.
HeatMap period_on(const Grid<float>& ground, Point shift) {
  const Point middle{ground.width() / 2.0, ground.height() / 2.0};
  HeatMap relief = relief_about(ground, middle, static_cast<int>(3 * std::hypot(shift.x, shift.y)));
  relief.rings = {{middle.x - shift.x / 2, middle.y - shift.y / 2},
                  {middle.x + shift.x / 2, middle.y + shift.y / 2}};
  relief.lines = {{relief.rings[0], relief.rings[1]}};
  return relief;
}

Finding judge_repeat(const Surface& surface, double chance) {
  const Grid<float>& texture = surface.texture;
  const Size reach{static_cast<int>((1 - least_overlap) * texture.width()),
                   static_cast<int>((1 - least_overlap) * texture.height())};
  const Grid<float> likeness = autocorrelation(texture, reach);
  const auto for_each_shift = [&](const auto& visit) {
    for (int y = 0; y <= reach.height; ++y) {
      for (int x = y == 0 ? 0 : -reach.width; x <= reach.width; ++x) {
        if (const double value = likeness(x + reach.width, y); !std::isnan(value))
          visit(Point{1.0 * x, 1.0 * y}, 1.0 * x * x + 1.0 * y * y, value);
      }
    }
  };
  double highest = 0;
  double shifts = 0;
  double correlated_area = -1;  // The shift of nothing is counted twice.
  for_each_shift([&](Point /*shift*/, double squared, double value) {
    if (squared <= near_shift * near_shift) correlated_area += 2 * value * value;
    if (squared <= least_shift * least_shift) return;
    highest = std::max(highest, value);
    ++shifts;
  });
  if (shifts == 0 || highest == 0) return undecided("there is too little unbroken ground");
  Point period;
  double shortest = HUGE_VAL;
  for_each_shift([&](Point shift, double squared, double value) {
    // A period under the least shift is still the one to name, but the peak about zero is none.
    if (value < as_high * highest || squared >= shortest ||
        (squared <= least_shift * least_shift && (value < as_high || squared <= near_shift)))
      return;
    period = shift;
    shortest = squared;
  });

  // Bartlett's variance of a sample autocorrelation, at the least overlap.
  const double deviation =
      std::sqrt(correlated_area / (least_overlap * static_cast<double>(known_count(texture))));
  Finding finding{highest,
                  std::max(least_limit, normal_limit(shifts, chance) * deviation),
                  fmt::format("alike after {} columns and {} rows", period.x, period.y),
                  {picture_of(likeness, reach, period)}};
  if (finding.is_flagged()) finding.evidence.emplace_back(period_on(surface.ground, period));
  return finding;
}

}  // namespace

Check repeat() {
  return {.name = "repeat",
          .place = 5,
          .title = "Repeats",
          .statistic =
              "The highest correlation of the fine detail with itself, shifted by more than 32 samples. "
              "A terrain that merely tiles does not repeat.",
          .cause =
              "A small tile was laid several times, or the noise’s table of permutations wraps within the "
              "picture.",
          .cure = "Hash the coordinates in place of a table, or make the period longer than the picture.",
          .picture =
              "The autocorrelation of the fine detail, where a repeat is a bright point off the centre. Any "
              "period found is also marked on the ground, in raking light.",
          .loosest_limit = 0.9,
          .run = [](const Sample& sample) { return median_finding(sample, judge_repeat); }};
}

}  // namespace scarp::checks
