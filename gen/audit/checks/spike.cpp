#include <fmt/core.h>

#include <numeric>

#include "scarp/gen/audit/creasing.hpp"

namespace scarp::checks {

using namespace audit;

namespace {

constexpr double spike_tail = 0.72;  // Fitted to Gaussian surfaces, with a margin.

constexpr double stray_limit = 8;  // White noise stays under 4, and rough ground is smoother.
constexpr int spike_picture_side = 64;

/// The sample that stands furthest clear of its eight neighbours, over their range or the usual such range.
Finding stray_sample(const Surface& surface) {
  const Grid<float>& ground = surface.ground;
  Grid<float> clear(ground.size());
  Grid<float> spread(ground.size());
  std::vector<float> spreads;
  for (int y = 1; y + 1 < ground.height(); ++y) {
    for (int x = 1; x + 1 < ground.width(); ++x) {
      const std::array ring = {ground(x - 1, y - 1), ground(x, y - 1),    ground(x + 1, y - 1),
                               ground(x - 1, y),     ground(x + 1, y),    ground(x - 1, y + 1),
                               ground(x, y + 1),     ground(x + 1, y + 1)};
      if (std::isnan(std::accumulate(ring.begin(), ring.end(), ground(x, y)))) continue;
      const auto [low, high] = std::ranges::minmax(ring);
      clear(x, y) = std::max(ground(x, y) - high, low - ground(x, y));
      spread(x, y) = high - low;
      if (high > low) spreads.push_back(high - low);
    }
  }
  const float usual = spreads.empty() ? HUGE_VALF : middle_of(spreads);
  std::ranges::transform(clear.values(), spread.values(), clear.values().begin(),
                         [&](float height, float range) { return height / std::max(range, usual); });
  const auto worst = std::ranges::max_element(clear.values());
  const auto [row, column] = std::div(static_cast<int>(worst - clear.values().begin()), ground.width());
  const Point at{1. * column, 1. * row};
  HeatMap relief = relief_about(ground, at, spike_picture_side);
  relief.rings = {at};
  return {*worst,
          stray_limit,
          fmt::format("a stray sample at column {}, row {}", column, row),
          {std::move(relief)}};
}

Finding check_spike(const Sample& sample) {
  if (Finding stray = stray_sample(sample.surfaces.front()); stray.is_flagged()) return stray;
  const CreasingTrial& trial = sample.creasing;
  if (!trial.found) return undecided(trial.obstacle);
  Finding finding = creasing_finding(trial, trial.found->spike.value, {1, trial.spike_by_chance, spike_tail});
  const Point at{trial.found->spike_at.x, trial.found->spike_at.y + trial.top};
  finding.remark = fmt::format("at column {:.0f}, row {:.0f}", at.x, at.y);
  std::get<HeatMap>(finding.evidence.front()).rings = {at};
  return finding;
}

}  // namespace

Check spike() {
  return {.name = "spike",
          .place = 2,
          .title = "Spikes",
          .statistic =
              "The mean squared curvature at the worst point, over the usual. The mean is across seeds, "
              "so it finds cones and pits that stay in one place. A single sample that stands far clear of "
              "its neighbours is flagged too, by how many times their range.",
          .cause =
              "The first points of a subdivision keep their large offsets while the ground is refined about "
              "them, or the grids of all the octaves share a corner.",
          .cure = "Displace the old points at each level too, or shift each octave by an offset of its own.",
          .picture =
              "Mean squared curvature across the seeds. Spikes are bright points. A stray sample is ringed "
              "on the ground.",
          .loosest_limit = 5,
          .run = check_spike};
}

}  // namespace scarp::checks
