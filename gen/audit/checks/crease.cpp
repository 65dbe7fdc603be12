#include <fmt/core.h>

#include "scarp/gen/audit/creasing.hpp"
#include "scarp/gen/maths/portable.hpp"

namespace scarp::checks {

using namespace audit;

namespace {

constexpr double tail = 0.58;  // Fitted to Gaussian surfaces, with a margin.

/// Sliding spreads holes until few lines are whole, and those score too low. So with holes, chance is taken
/// to score at least what that much Gaussian ground does.
double least_by_chance(const Sample& sample) {
  constexpr double gaussian_excess = 1.3;  // Over the root of the count of surfaces.
  double count = 0;
  bool has_holes = false;
  for (const Surface& surface : sample.surfaces) {
    count += static_cast<double>(known_count(surface.texture)) /
             static_cast<double>(surface.texture.size().area());
    has_holes = has_holes || known_count(surface.ground) < surface.ground.size().area();
  }
  return has_holes ? 1 + gaussian_excess / std::sqrt(count) : 0;
}

Finding check_crease(const Sample& sample) {
  const CreasingTrial& trial = sample.creasing;
  if (!trial.found) return undecided(trial.obstacle);
  const Creasing& found = *trial.found;
  if (found.crease.value == 0) return undecided("no long line lies clear of the holes");
  // A segment scores its lower quartile, and a mean of n squared normal numbers has a variance of 2/n.
  constexpr double quartile = 0.674;
  const double typical = 1 - quartile * std::sqrt(2 / static_cast<double>(sample.surfaces.size()));
  Finding finding = creasing_finding(
      trial, found.crease.value, {typical, std::max(trial.crease_by_chance, least_by_chance(sample)), tail});
  const Point at{found.crease_at.x, found.crease_at.y + trial.top};
  finding.remark =
      fmt::format("a line at {:.0f}° through column {:.0f}, row {:.0f}", found.angle, at.x, at.y);
  const portable::UnitVector way = portable::turn(found.angle / 360);
  const Point half{way.sin * crease_segment / 2, -way.cos * crease_segment / 2};
  std::get<HeatMap>(finding.evidence.front()).lines = {
      {{{at.x - half.x, at.y - half.y}, {at.x + half.x, at.y + half.y}}}};
  return finding;
}

}  // namespace

Check crease() {
  return {.name = "crease",
          .place = 1,
          .title = "Creases",
          .statistic =
              "The mean squared curvature across the worst straight line, over the usual. The mean is "
              "across seeds, so it finds folds that stay in one place.",
          .cause =
              "Subdivision that never moves a point again keeps the edges of its first cells, and noise "
              "keeps those of its grid if it is interpolated with too little smoothness. Spikes in a row "
              "raise it too.",
          .cure =
              "Use a scheme that replaces every point or predicts it from a wide neighbourhood, a quintic "
              "fade, or spectral synthesis.",
          .picture = "Mean squared curvature across the seeds. Creases are bright lines.",
          .loosest_limit = 2.5,
          .run = check_crease};
}

}  // namespace scarp::checks
