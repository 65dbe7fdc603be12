// Schemes on a square lattice that share their parents, and differ in a few free numbers.
#pragma once

#include <string>
#include <vector>

#include "scarp/gen/subdivision/scheme.hpp"

namespace scarp::search {

enum class OldPoints { kept, replaced };

/// Each new point has the nearest of the points that exist, in whole rings. Parents that mirror one another
/// share a weight, and the nearest take what the others leave of 1.
class Stencils {
 public:
  Stencils(OldPoints old_points, int most_parents);

  /// Plain averages of the nearest points, as in diamond-square and square-square.
  const std::vector<double>& start() const { return start_; }
  Scheme scheme(const std::vector<double>& numbers) const;

 private:
  /// Which of the numbers a rule takes.
  struct Slots {
    std::vector<int> weights;  ///< For each parent; -1 for the nearest.
    int deviation = -1;        ///< -1 for 1, since the scale of the whole does not matter.
  };

  int slot(double first_value);

  Scheme plan_;
  std::vector<Slots> slots_;
  int base_slot_ = 0;
  std::vector<double> start_;
};

/// The scheme as a file of rules.
std::string rules_text(const Scheme& scheme);

}  // namespace scarp::search
