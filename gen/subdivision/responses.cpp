#include "scarp/gen/subdivision/responses.hpp"

#include <algorithm>
#include <cmath>

#include "scarp/core/limits.hpp"

namespace scarp {
namespace {

Patch lone_point() {
  Patch point{Region{}};
  point.at(0, 0) = 1;
  return point;
}

Patch checked_refined(const Lattice& lattice, const Patch& coarse) {
  // A round holds the finer lattice three times over: by rule, interleaved and trimmed.
  const int factor = lattice.scheme().factor();
  const double bytes =
      3.0 * factor * factor * sizeof(float) * static_cast<double>(coarse.heights.size().area());
  constexpr double always_free = 64 << 20;  // Asking the system takes longer than a small round.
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

double growth_per_round(const Scheme& scheme) {
  // Enough for the peak of a sound scheme to have stopped moving: a cell is then 64 or 81 steps wide.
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
