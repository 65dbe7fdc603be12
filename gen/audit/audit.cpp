#include "scarp/gen/audit/audit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "scarp/core/limits.hpp"
#include "scarp/core/parallel.hpp"
#include "scarp/gen/audit/creasing.hpp"

namespace scarp::audit {
namespace {

constexpr int surfaces_for_realism = 4;
constexpr double kept_bytes = 12;      // For each sample of each surface.
constexpr double working_bytes = 200;  // For each sample of a surface in hand.

Finding run_check(const Check& check, const Sample& sample) {
  Finding finding = check.run(sample);
  if (finding.is_flagged() || !(finding.limit > check.loosest_limit)) return finding;
  return undecided("chance alone could score as high as a plain flaw");
}

bool is_copy(const Surface& a, const Surface& b) {
  return std::memcmp(a.ground.values().data(), b.ground.values().data(), a.ground.values().size_bytes()) == 0;
}

}  // namespace

const Finding& Result::finding(std::string_view check) const {
  return findings.at(std::ranges::find(all_checks(), check, &Check::name) - all_checks().begin());
}

bool Result::is_flagged() const { return std::ranges::any_of(findings, &Finding::is_flagged); }

Result audit_ensemble(const Ensemble& ensemble, std::span<const Check> checks) {
  const Size size = ensemble.size;
  if (std::min(size.width, size.height) < min_side) {
    refuse(
        fmt::format("{}: {}×{} is too small to audit. It needs at least {} samples each way, and 256 to find "
                    "faint flaws.",
                    ensemble.name, size.width, size.height, min_side));
  }
  require_memory(static_cast<double>(size.area()) *
                     (kept_bytes * ensemble.count + working_bytes * std::min(ensemble.count, thread_count())),
                 fmt::format("auditing {} at {}×{}", ensemble.name, size.width, size.height));
  std::vector<std::optional<Surface>> surfaces(ensemble.count);
  std::vector<Terrain> terrains(std::min(ensemble.count, surfaces_for_realism));
  parallel_for(ensemble.count, [&](int index) {
    Terrain terrain = ensemble.surface(index);
    if (terrain.heights.size() != size) refuse(ensemble.name + ": the surfaces are not all of one size");
    surfaces[index] = surface_of(terrain);
    if (surfaces[index] && index < std::ssize(terrains)) terrains[index] = std::move(terrain);
  });
  std::erase_if(terrains, [](const Terrain& terrain) { return terrain.heights.empty(); });
  Sample sample;
  for (std::optional<Surface>& surface : surfaces) {
    if (surface) sample.surfaces.push_back(std::move(*surface));
  }
  const std::span<const Surface> usable = sample.surfaces;
  if (2 * std::ssize(usable) < ensemble.count) {
    throw NoGround(
        ensemble.name +
        " is flat or mostly empty, so there is nothing to audit. At least a fifth of it must be uneven "
        "ground, and not holes or level water.");
  }
  if (usable.size() > 1 &&
      std::ranges::all_of(usable, [&](const Surface& one) { return is_copy(one, usable.front()); }))
    refuse(ensemble.name + ": the surfaces are all the same. Give each its own seed, or audit one alone.");
  if (!checks.empty()) sample.creasing = try_creasing(usable);

  Result result{static_cast<int>(usable.size()), std::vector<Finding>(checks.size())};
  parallel_for(static_cast<int>(checks.size()) + 1, [&](int task) {
    if (task == 0) {
      result.realism =
          measure_realism(terrains, usable.first(std::min<std::size_t>(usable.size(), surfaces_for_realism)));
    } else {
      result.findings[task - 1] = run_check(checks[task - 1], sample);
    }
  });
  return result;
}

}  // namespace scarp::audit
