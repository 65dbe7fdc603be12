// The names of sections and figures, which are their files and their links.
//
// From version 2 a figure's name follows from its own keys, so that no edit to a study puts another
// terrain at a link. Version 1 cut words short and numbered whatever then clashed, and keeps those names.
#pragma once

#include <map>
#include <set>

#include "scarp/reports/study.hpp"
#include "scarp/reports/study/captions.hpp"

namespace scarp {

enum class Naming { version_1, steady };

/// Makes file names unique.
class Names {
 public:
  explicit Names(std::set<std::string> reserved = {}) : taken_(std::move(reserved)) {}

  /// `title` gives a name where it has no Latin letters for `wanted`.
  std::string take(std::string wanted, const std::string& title);

 private:
  std::set<std::string> taken_;
  std::map<std::string, int> repeats_;
};

/// A slug. A steady one ends in a digest of the words if it cannot spell them all.
std::string name_from(const std::string& words, Naming naming);

/// The name of a section's lesson, and then its parameters that are not at their defaults.
std::string lesson_folder(const Section& section);

/// Names each figure, once its caption is written.
void name_figures(std::vector<Variant>& variants, Naming naming);

}  // namespace scarp
