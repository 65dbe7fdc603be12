// What tables, plots and sentences call the subjects of a comparison.
#pragma once

#include <string>
#include <vector>

#include "scarp/reports/creases/comparison.hpp"

namespace scarp {

/// Sets each subject's `label`, once the floors are known.
void label_subjects(CreaseComparison& comparison);

/// "a", "a and b" or "a, b and c".
std::string list_all(const std::vector<std::string>& items);

std::vector<std::string> labels_of(const std::vector<const CreaseSubject*>& subjects);

}  // namespace scarp
