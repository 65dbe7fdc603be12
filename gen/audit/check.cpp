#include "scarp/gen/audit/check.hpp"

#include <algorithm>
#include <deque>
#include <numbers>

#include "scarp/core/parallel.hpp"

// CMake lists the files of checks/ in this.
#include "checks.inc"

namespace scarp::audit {

std::span<const Check> all_checks() {
  static const std::vector<Check> all = [] {
    std::vector<Check> listed;
    std::ranges::move(checks::all(), std::back_inserter(listed));
    std::ranges::sort(listed, {}, &Check::place);
    return listed;
  }();
  return all;
}

Finding median_finding(const Sample& sample, const std::function<Finding(const Surface&, double)>& judge) {
  // The limits are formulas for the far tail, and would not hold for a greater chance.
  constexpr double greatest_chance = 0.05;
  // A majority of n surfaces can be picked in under 2^(n − 1) ways.
  const auto count = static_cast<int>(sample.surfaces.size());
  const int majority = count / 2 + 1;
  const double chance = std::min(greatest_chance, std::exp2((std::log2(false_alarm) + 1 - count) / majority));

  std::vector<Finding> findings(count);
  parallel_for(count, [&](int index) { findings[index] = judge(sample.surfaces[index], chance); });
  const auto rest = std::ranges::partition(findings, &Finding::is_decided);
  const auto decided = static_cast<int>(rest.begin() - findings.begin());
  if (decided < majority) return rest.front();
  findings.resize(decided);
  std::ranges::sort(findings, {}, [](const Finding& one) { return -one.value / one.limit; });
  return findings[majority - 1];
}

double normal_limit(double count, double chance) {
  const double square = 2 * std::log(count / chance);
  return std::sqrt(square - std::log(2 * std::numbers::pi * (square - std::log(square))));
}

}  // namespace scarp::audit
