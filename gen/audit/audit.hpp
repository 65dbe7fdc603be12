// Every check, and the measures of realism, on the surfaces of one source.
#pragma once

#include "scarp/core/error.hpp"
#include "scarp/gen/audit/check.hpp"
#include "scarp/gen/audit/realism.hpp"

namespace scarp::audit {

inline constexpr int min_side = 48;

/// The refusal of surfaces that are flat or mostly empty.
struct NoGround : Error {
  explicit NoGround(const std::string& message) : Error(Kind::refused, message) {}
};

struct Result {
  int surfaces = 0;               ///< Those that were judged. Flat and mostly empty ones are passed over.
  std::vector<Finding> findings;  ///< One for each check.
  Realism realism;

  /// That of the check with this name, if all were run.
  const Finding& finding(std::string_view check) const;
  bool is_flagged() const;
};

/// The ensemble may be of one surface, and of spheres. Refuses one that is tiny, flat, mostly empty or all
/// copies. The same result on any number of threads.
Result audit_ensemble(const Ensemble& ensemble, std::span<const Check> checks = all_checks());

}  // namespace scarp::audit
