#include <fmt/core.h>

#include <algorithm>
#include <numbers>
#include <unordered_set>

#include "scarp/gen/audit/check.hpp"

namespace scarp::checks {

using namespace audit;

namespace {

constexpr double unseen_share = 0.005;
/// Heights that use a quarter of 16 bits' range still pass.
constexpr double passing_levels = 1 << 14;
constexpr std::size_t most_levels = 4096;  // That are counted.
constexpr int terrace_picture_side = 64;

/// How many of its four neighbours each sample is level with.
HeatMap treads_of(HeatMap relief) {
  Grid<float> counts(relief.values.size());
  for (int y = 0; y < counts.height(); ++y) {
    for (int x = 0; x < counts.width(); ++x) {
      for (const auto& [u, v] : {std::array{x - 1, y}, {x, y - 1}}) {
        if (u < 0 || v < 0 || relief.values(u, v) != relief.values(x, y)) continue;
        ++counts(x, y);
        ++counts(u, v);
      }
    }
  }
  relief.values = std::move(counts);
  relief.scale = {"Level neighbours", 0, 4};
  return relief;
}

Finding judge_terrace(const Surface& surface, double /*chance*/) {
  // Towards a pole, neighbours are too close on the ground to differ.
  const Grid<float> ground = surface.band();
  double pairs = 0;
  double equal = 0;
  double steps = 0;
  std::unordered_set<float> levels;
  Point flattest{ground.width() / 2.0, surface.ground.height() / 2.0};
  int longest = 0;
  for (int y = 1; y < ground.height(); ++y) {
    for (int x = 1, run = 0; x < ground.width(); ++x) {
      const double here = ground(x, y);
      for (const double step : {here - ground(x - 1, y), here - ground(x, y - 1)}) {
        if (std::isnan(step)) continue;
        ++pairs;
        equal += step == 0 ? 1 : 0;
        steps += std::abs(step);
      }
      if (levels.size() <= most_levels && !std::isnan(here)) levels.insert(ground(x, y));
      run = here == ground(x - 1, y) ? run + 1 : 0;
      if (run > longest) flattest = {1.0 * x, y + (surface.ground.height() - ground.height()) / 2.0};
      longest = std::max(longest, run);
    }
  }
  if (steps == 0) return undecided("there is too little unbroken ground");
  // A normal step whose mean size is s is rounded to nothing with a chance of a level over πs.
  const double rounded = height_range(ground).span() / passing_levels / (std::numbers::pi * steps / pairs);
  const HeatMap relief = relief_about(surface.ground, flattest, terrace_picture_side);
  Finding finding{equal / pairs,
                  unseen_share + rounded,
                  levels.size() > most_levels ? "level patches, among many distinct heights"
                                              : fmt::format("only {} distinct heights", levels.size()),
                  {relief}};
  if (finding.is_flagged()) finding.evidence.emplace_back(treads_of(relief));
  return finding;
}

}  // namespace

Check terrace() {
  return {
      .name = "terrace",
      .place = 7,
      .title = "Terraces",
      .statistic =
          "The share of neighbouring samples that are exactly level. Seas, lakes, clipped summits "
          "and holes are left out, and what 16 bits would give is allowed.",
      .cause =
          "The heights were rounded, as by an 8-bit picture or to whole metres, or are sums of equal steps.",
      .cure =
          "Keep floats or 16 bits from end to end. Blurring afterwards hides the steps but restores no "
          "detail.",
      .picture =
          "The most level ground, magnified, in raking light. If it is flagged, its level treads are mapped "
          "too.",
      .run = [](const Sample& sample) { return median_finding(sample, judge_terrace); }};
}

}  // namespace scarp::checks
