#include "scarp/gen/subdivision/responses.hpp"

#include <algorithm>
#include <cmath>

#include "scarp/core/limits.hpp"

namespace scarp {
namespace {

/// A round holds the finer lattice three times over: by rule, interleaved and trimmed.
constexpr double bytes_per_point = 3 * sizeof(float);

Patch lone_point() {
  Patch point{Region{}};
  point.at(0, 0) = 1;
  return point;
}

Patch checked_refined(const Lattice& lattice, const Patch& coarse) {
  const int factor = lattice.scheme().factor();
  const double bytes = bytes_per_point * factor * factor * static_cast<double>(coarse.heights.size().area());
  constexpr double always_free = 64 << 20;  // Reading the free memory takes longer than a small round.
  if (bytes > always_free) require_memory(bytes, "following one offset through every level");
  return lattice.refined(coarse);
}

}  // namespace

void for_each_response(const Lattice& lattice, std::optional<int> rule,
                       const std::function<void(const Response&)>& visit) {
  const Scheme& scheme = lattice.scheme();
  const int rounds = lattice.rounds();
  if (!rule) {
    Patch shape = lone_point();
    for (int round = 0; round < rounds; ++round) shape = checked_refined(lattice, shape);
    visit({shape, lattice.offset_size(scheme.base_deviation, 0), scheme.scale(rounds)});
    return;
  }
  // Every round has the same rules, so an earlier round's response is a later one's, refined once more.
  const Rule& made = scheme.rules[*rule];
  Patch shape;
  for (int round = rounds; round > 0; --round) {
    shape = round == rounds ? lattice.impulse(*rule) : checked_refined(lattice, shape);
    if (lattice.runs(made, round))
      visit({shape, lattice.offset_size(made.deviation, round), scheme.scale(rounds - round + 1)});
  }
}

double response_bytes(const Lattice& lattice) {
  // After a few rounds a response covers nearly all the base cells that it ever will.
  constexpr int trial_rounds = 3;
  Patch shape = lone_point();
  const int rounds = std::min(trial_rounds, lattice.rounds());
  for (int round = 0; round < rounds; ++round) shape = lattice.refined(shape);
  const double growth = lattice.scheme().scale(lattice.rounds() - rounds);
  return bytes_per_point * growth * growth * static_cast<double>(shape.heights.size().area());
}

double growth_per_round(const Scheme& scheme) {
  // Enough for the peak of a convergent scheme to have stopped moving: a cell is then 64 or 81 steps wide.
  const int rounds = scheme.factor() == 2 ? 6 : 4;
  const Lattice lattice(scheme, {});
  Patch shape = lone_point();
  double growth = 0;
  for (int round = 0; round < rounds; ++round) {
    const double before = shape.peak();
    shape = lattice.refined(shape);
    growth = shape.peak() / before;
    constexpr double hopeless = 1e3;
    if (shape.peak() > hopeless) break;
  }
  return growth;
}

}  // namespace scarp
