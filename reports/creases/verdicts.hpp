// What a comparison shows, in words that follow from its numbers.
#pragma once

#include <string>
#include <vector>

#include "scarp/reports/creases/comparison.hpp"

namespace scarp {

/// An index that is surely within this factor of its floor counts as being at the floor.
inline constexpr double near_floor = 1.15;

/// Paragraphs: every subject ranked, and then one on each that is the user's own.
std::vector<std::string> crease_answer(const CreaseComparison& comparison);

enum class Outcome { supported, contradicted, not_settled };

struct Verdict {
  std::string claim;
  Outcome finding = Outcome::not_settled;
  std::string evidence;

  /// All three, as a paragraph.
  std::string text() const;
};

/// On each textbook claim whose bases were measured.
std::vector<Verdict> crease_verdicts(const CreaseComparison& comparison);

}  // namespace scarp
