// What tables, plots and sentences call the subjects of a comparison.
#pragma once

#include <string>
#include <vector>

#include "scarp/reports/creases/comparison.hpp"
#include "scarp/reports/subjects/names.hpp"

namespace scarp {

/// Sets each subject's `label`, once the floors are known.
void label_subjects(CreaseComparison& comparison);

std::vector<std::string> labels_of(const std::vector<const CreaseSubject*>& subjects);

}  // namespace scarp
