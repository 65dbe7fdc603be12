#include <fmt/core.h>

#include "scarp/gen/audit/creasing.hpp"

namespace scarp::checks {

using namespace audit;

namespace {

constexpr double tail = 0.72;  // Fitted to Gaussian surfaces, with a margin.

Finding run(const Sample& sample) {
  const CreasingTrial& trial = sample.creasing;
  if (!trial.found) return undecided(trial.obstacle);
  Finding finding = creasing_finding(trial, trial.found->spike.value, {1, trial.spike_by_chance, tail});
  const Point at{trial.found->spike_at.x, trial.found->spike_at.y + trial.top};
  finding.remark = fmt::format("at column {:.0f}, row {:.0f}", at.x, at.y);
  std::get<Field>(finding.evidence.front()).rings = {at};
  return finding;
}

}  // namespace

Check spike() {
  return {.name = "spike",
          .place = 2,
          .title = "Spikes",
          .statistic =
              "The mean squared curvature at the worst point, over the usual. The mean is across seeds, "
              "so it finds cones and pits that stay in one place.",
          .cause =
              "The first points of a subdivision keep their large offsets while the ground is refined about "
              "them, or the grids of all the octaves share a corner.",
          .cure = "Displace the old points at each level too, or shift each octave by an offset of its own.",
          .picture = "Mean squared curvature across the seeds. Spikes are bright points.",
          .loosest_limit = 5,
          .run = run};
}

}  // namespace scarp::checks
