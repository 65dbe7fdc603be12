#include "scarp/gen/subdivision/lattice.hpp"

#include <algorithm>
#include <climits>

#include "scarp/gen/maths/normal.hpp"
#include "scarp/gen/maths/portable.hpp"

namespace scarp {
namespace {

int wrapped(int value, int period) { return (value % period + period) % period; }
int floor_divide(int value, int divisor) { return (value - wrapped(value, divisor)) / divisor; }

}  // namespace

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

void Lattice::displace(Patch& points, Region cells, int round, int rule, double deviation) const {
  const Ziggurat& gaussian = Ziggurat::shared();
  const double size =
      deviation * portable::pow(settings_.base_spacing / scheme_.scale(round), settings_.hurst);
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
    displace(base, region, 0, 0, scheme_.base_deviation);
    return base;
  }
  const int factor = scheme_.factor();
  const Region cells{{floor_divide(region.first.i, factor), floor_divide(region.first.j, factor)},
                     {floor_divide(region.last.i, factor), floor_divide(region.last.j, factor)}};
  const Patch old = patch(cells.grown(reach_), round - 1);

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
    const Rule& rule = scheme_.rules[index];
    if ((round - 1) * scheme_.levels_per_round() + rule.level >= settings_.levels) break;
    const Region needed = cells.grown(reach_ - passes_[index].reach);
    const int width = needed.size().width;
    made[index] = Patch(needed);
    displace(made[index], needed, round, index, rule.deviation);
    for (int j = needed.first.j; j <= needed.last.j; ++j) {
      float* __restrict row = &made[index].at(needed.first.i, j);
      for (const Source source : passes_[index].sources) {
        const Patch& parents = source.rule < 0 ? old : made[source.rule];
        const float* from = &parents.at(needed.first.i + source.cell.i, j + source.cell.j);
        for (int n = 0; n < width; ++n) row[n] += source.weight * from[n];
      }
    }
    interleave(made[index], rule.place);
  }
  return fine;
}

}  // namespace scarp
