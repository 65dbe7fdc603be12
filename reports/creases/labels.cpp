#include "scarp/reports/creases/labels.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace scarp {
namespace {

std::string floor_label(const CreaseComparison& comparison, const CreaseSubject& floor) {
  const std::vector<const CreaseSubject*> above = comparison.above(floor);
  if (above.empty() || above.size() + 1 == comparison.subjects.size()) return floor.name + " (floor)";
  if (above.size() == 1) return "floor of " + above.front()->label;
  if (std::ranges::all_of(above, &CreaseSubject::is_generated)) return "floor of the algorithms";
  return fmt::format("floor of {} and {} more", above.front()->label, above.size() - 1);
}

}  // namespace

void label_subjects(CreaseComparison& comparison) {
  const std::vector<std::string> labels = short_labels(comparison.names());
  for (std::size_t index = 0; index < labels.size(); ++index)
    comparison.subjects[index].label = labels[index];
  for (CreaseSubject& subject : comparison.subjects) {
    if (comparison.is_floor(subject)) subject.label = floor_label(comparison, subject);
  }
}

std::vector<std::string> labels_of(const std::vector<const CreaseSubject*>& subjects) {
  std::vector<std::string> labels;
  for (const CreaseSubject* subject : subjects) labels.push_back(subject->label);
  return labels;
}

}  // namespace scarp
