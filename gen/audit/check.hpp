// What a check implements. Each is one file in checks/, which defines a function named after the file that
// returns its entry.
#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <span>

#include "scarp/gen/audit/evidence.hpp"
#include "scarp/gen/audit/surface.hpp"
#include "scarp/gen/measure/creases.hpp"

namespace scarp::audit {

/// The chance that one check flags a clean source. Eight checks then stay well within one in twenty.
inline constexpr double false_alarm = 0.002;

struct Finding {
  double value = NAN;  ///< NaN where the input cannot decide the check.
  double limit = NAN;
  std::string remark;  ///< Where the worst place is, or why it is undecided. It has no capital or stop.
  std::vector<Evidence> evidence;

  bool is_decided() const { return !std::isnan(value); }
  bool is_flagged() const { return value > limit; }
};

inline Finding undecided(std::string reason) { return {.remark = std::move(reason)}; }

/// Creasing as it is, and as it is by chance: with each surface slid by an offset of its own, so that their
/// special places no longer meet.
struct CreasingTrial {
  std::optional<Creasing> found;
  std::string obstacle;  ///< Why nothing was.
  double crease_by_chance = 0;
  double spike_by_chance = 0;
  int top = 0;  ///< The first row that was measured.
};

struct Sample {
  std::vector<Surface> surfaces;  ///< At least one, and all of one size.
  CreasingTrial creasing;
};

struct Check {
  std::string name;
  int place = 0;          ///< In tables, from the left.
  std::string title;      ///< "A favoured direction".
  std::string statistic;  ///< These three are whole sentences.
  std::string cause;
  std::string cure;
  std::string picture;  ///< The caption of its evidence.
  /// Staying under a limit that is higher than this proves little, and counts as undecided.
  double loosest_limit = HUGE_VAL;
  Finding (*run)(const Sample&) = nullptr;
};

/// In the order of `place`.
std::span<const Check> all_checks();

/// Judges each surface alone, and gives the finding of the median one. `judge` sets a limit that one clean
/// surface passes but for `chance`.
Finding median_finding(const Sample& sample,
                       const std::function<Finding(const Surface&, double chance)>& judge);

/// The median. It reorders `values`, of which there must be one.
template <class Number>
Number middle_of(std::vector<Number>& values) {
  const auto middle = values.begin() + std::ssize(values) / 2;
  std::ranges::nth_element(values, middle);
  return *middle;
}

/// What the highest of `count` standard normal numbers exceeds with that small chance.
double normal_limit(double count, double chance);

}  // namespace scarp::audit
