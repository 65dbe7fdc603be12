#include "scarp/gen/subdivision/lattice.hpp"

#include <algorithm>
#include <array>
#include <climits>
#include <cmath>

#include "scarp/gen/maths/normal.hpp"
#include "scarp/gen/maths/portable.hpp"

namespace scarp {
namespace {

int wrapped(int value, int period) { return (value % period + period) % period; }
int floor_divide(int value, int divisor) { return (value - wrapped(value, divisor)) / divisor; }

/// Crops the border whose heights are below the rounding error of the peak.
Patch trimmed(const Patch& patch) {
  constexpr float negligible_share = 1e-6F;
  const float negligible = negligible_share * patch.peak();
  const Region all = patch.region();
  Region kept{all.last, all.first};
  const auto matters = [=](float height) { return !(std::abs(height) < negligible); };
  for (int j = all.first.j; j <= all.last.j; ++j) {
    const std::span<const float> row = patch.heights.row(j - all.first.j);
    const auto first = std::ranges::find_if(row, matters);
    if (first == row.end()) continue;
    const auto last = std::find_if(row.rbegin(), row.rend(), matters);
    kept = {{std::min<int>(kept.first.i, all.first.i + (first - row.begin())), std::min(kept.first.j, j)},
            {std::max<int>(kept.last.i, all.last.i - (last - row.rbegin())), j}};
  }
  Patch result(kept);
  for (int j = kept.first.j; j <= kept.last.j; ++j)
    std::copy_n(&patch.at(kept.first.i, j), kept.size().width, &result.at(kept.first.i, j));
  return result;
}

}  // namespace

float Patch::peak() const {
  std::vector<float> peaks(heights.width());
  for (int y = 0; y < heights.height(); ++y) {
    const float* row = heights.row(y).data();
    for (int x = 0; x < heights.width(); ++x) peaks[x] = std::max(peaks[x], std::abs(row[x]));
  }
  return std::ranges::max(peaks);
}

Lattice::Lattice(Scheme scheme, const LatticeSettings& settings)
    : scheme_(std::move(scheme)), settings_(settings) {
  const int factor = scheme_.factor();
  for (const Rule& rule : scheme_.rules) {
    Pass pass;
    for (const Parent& parent : rule.parents) {
      const Step at{rule.place.i + parent.offset.i, rule.place.j + parent.offset.j};
      const Step place{wrapped(at.i, factor), wrapped(at.j, factor)};
      Source source{.cell = {floor_divide(at.i, factor), floor_divide(at.j, factor)},
                    .weight = parent.weight};
      int reach = std::max(std::abs(source.cell.i), std::abs(source.cell.j));
      if (place != Step{}) {
        source.rule = std::ranges::find(scheme_.rules, place, &Rule::place) - scheme_.rules.begin();
        reach += passes_.at(source.rule).reach;
      }
      pass.sources.push_back(source);
      pass.reach = std::max(pass.reach, reach);
    }
    reach_ = std::max(reach_, pass.reach);
    passes_.push_back(std::move(pass));
  }
}

bool Lattice::runs(const Rule& rule, int round) const {
  return (round - 1) * scheme_.levels_per_round() + rule.level < settings_.levels;
}

double Lattice::offset_size(double deviation, int round) const {
  return deviation * portable::pow(settings_.base_spacing / scheme_.scale(round), settings_.hurst);
}

void Lattice::displace(Patch& points, int round, int rule, double deviation) const {
  const Ziggurat& gaussian = Ziggurat::shared();
  const Region cells = points.region();
  const double size = offset_size(deviation, round);
  const std::uint64_t key = hash(settings_.seed, round, rule);
  const int cells_per_base = scheme_.scale(std::max(round - 1, 0));
  const std::optional<Step>& period = settings_.period;
  const int end = period ? period->i * cells_per_base : INT_MAX;
  const int width = cells.size().width;
  for (int j = cells.first.j; j <= cells.last.j; ++j) {
    const std::uint64_t row_key = hash(key, period ? wrapped(j, period->j * cells_per_base) : j);
    float* row = &points.at(cells.first.i, j);
    int i = period ? wrapped(cells.first.i, end) : cells.first.i;
    for (int n = 0; n < width; ++n) {
      row[n] = static_cast<float>(size * gaussian(nth_hash(row_key, i)));
      if (++i == end) i = 0;
    }
  }
}

Patch Lattice::patch(Region region, int round) const {
  if (round == 0) {
    Patch base(region);
    displace(base, 0, 0, scheme_.base_deviation);
    return base;
  }
  const int factor = scheme_.factor();
  const Region cells{{floor_divide(region.first.i, factor), floor_divide(region.first.j, factor)},
                     {floor_divide(region.last.i, factor), floor_divide(region.last.j, factor)}};
  return subdivided(patch(cells.grown(reach_), round - 1), cells, [&](Patch& points, int index) {
    const Rule& rule = scheme_.rules[index];
    if (runs(rule, round)) displace(points, round, index, rule.deviation);
    return runs(rule, round);
  });
}

Patch Lattice::impulse(int rule) const {
  const Region cells = Region{}.grown(reach_);
  return trimmed(subdivided(Patch(cells.grown(reach_)), cells, [=](Patch& points, int index) {
    if (index == rule) points.at(0, 0) = 1;
    return true;
  }));
}

Patch Lattice::refined(const Patch& coarse) const {
  const Region given = coarse.region();
  const Region cells = given.grown(reach_);
  Patch old(cells.grown(reach_));
  for (int j = given.first.j; j <= given.last.j; ++j)
    std::copy_n(&coarse.at(given.first.i, j), given.size().width, &old.at(given.first.i, j));
  return trimmed(subdivided(old, cells, [](Patch& /*points*/, int /*rule*/) { return true; }));
}

Patch Lattice::subdivided(const Patch& old, Region cells, const Offsets& offsets) const {
  const int factor = scheme_.factor();

  Patch fine({{cells.first.i * factor, cells.first.j * factor},
              {cells.last.i * factor + factor - 1, cells.last.j * factor + factor - 1}});
  const auto interleave = [&](const Patch& points, Step place) {
    const int width = cells.size().width;
    for (int j = cells.first.j; j <= cells.last.j; ++j) {
      const float* from = &points.at(cells.first.i, j);
      float* to = &fine.at(cells.first.i * factor + place.i, j * factor + place.j);
      for (int n = 0; n < width; ++n) to[n * factor] = from[n];
    }
  };
  if (!scheme_.replaces) interleave(old, {});

  // Each rule's points are kept apart, one to a cell, so that the sums run along contiguous rows.
  std::vector<Patch> made(passes_.size());
  for (int index = 0; index < std::ssize(passes_); ++index) {
    const Region needed = cells.grown(reach_ - passes_[index].reach);
    const int width = needed.size().width;
    made[index] = Patch(needed);
    if (!offsets(made[index], index)) break;
    for (int j = needed.first.j; j <= needed.last.j; ++j) {
      float* __restrict row = &made[index].at(needed.first.i, j);
      const auto parents_of = [&](const Source& source) {
        const Patch& parents = source.rule < 0 ? old : made[source.rule];
        return &parents.at(needed.first.i + source.cell.i, j + source.cell.j);
      };
      // Four at a time, in the same order, saves most of the row's loads and stores.
      std::span<const Source> rest = passes_[index].sources;
      for (; rest.size() >= 4; rest = rest.subspan(4)) {
        const std::array from = {parents_of(rest[0]), parents_of(rest[1]), parents_of(rest[2]),
                                 parents_of(rest[3])};
        const std::array weights = {rest[0].weight, rest[1].weight, rest[2].weight, rest[3].weight};
        for (int n = 0; n < width; ++n) {
          row[n] = row[n] + weights[0] * from[0][n] + weights[1] * from[1][n] + weights[2] * from[2][n] +
                   weights[3] * from[3][n];
        }
      }
      for (const Source source : rest) {
        const float* from = parents_of(source);
        for (int n = 0; n < width; ++n) row[n] += source.weight * from[n];
      }
    }
    interleave(made[index], scheme_.rules[index].place);
  }
  return fine;
}

}  // namespace scarp
