#include "scarp/reports/creases/labels.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace scarp {
namespace {

// In bytes.
constexpr std::size_t max_label = 24;  // Fits a plot's legend, and a column of an article's table.
constexpr std::size_t opening = 7;     // What a shortened name keeps of its start.
constexpr std::size_t context = 4;     // And of what comes before the place where it differs.

/// The part from `first` up to `end`, each moved back to the start of a UTF-8 character.
std::string between(const std::string& text, std::size_t first, std::size_t end) {
  const auto whole = [&](std::size_t at) {
    at = std::min(at, text.size());
    while (at > 0 && (text[at] & 0xc0) == 0x80) --at;
    return at;
  };
  return text.substr(whole(first), whole(end) - whole(first));
}

std::string last_part(const std::string& path) {
  const std::string trimmed = path.substr(0, path.find_last_not_of('/') + 1);
  return trimmed.substr(trimmed.rfind('/') + 1);
}

/// Keeps the start of `name`, and the place where it parts from the most like of `others`.
std::string shortened(const std::string& name, const std::vector<std::string>& others) {
  if (name.size() <= max_label) return name;
  std::size_t shared = 0;
  for (const std::string& other : others) {
    if (other != name)
      shared = std::max<std::size_t>(shared, std::ranges::mismatch(name, other).in1 - name.begin());
  }
  constexpr std::size_t room = max_label - opening - 1;
  const std::size_t last = name.size() - room;
  const std::size_t first = shared < opening ? last : std::min(last, shared - context);
  if (first <= opening) return between(name, 0, max_label - 1) + "…";
  return between(name, 0, opening) + "…" +
         (first == last ? between(name, first, name.size()) : between(name, first, first + room - 1) + "…");
}

std::string floor_label(const CreaseComparison& comparison, const CreaseSubject& floor) {
  const std::vector<const CreaseSubject*> above = comparison.above(floor);
  if (above.empty() || above.size() + 1 == comparison.subjects.size()) return floor.name + " (floor)";
  if (above.size() == 1) return "floor of " + above.front()->label;
  if (std::ranges::all_of(above, &CreaseSubject::is_generated)) return "floor of the algorithms";
  return fmt::format("floor of {} and {} more", above.front()->label, above.size() - 1);
}

}  // namespace

void label_subjects(CreaseComparison& comparison) {
  std::vector<std::string> endings;
  for (const CreaseSubject& subject : comparison.subjects) endings.push_back(last_part(subject.name));
  std::vector<std::string> names;
  for (const CreaseSubject& subject : comparison.subjects) {
    const std::string& ending = endings[names.size()];
    const bool drops_folders =
        subject.name.size() > max_label && ending.size() > 2 && std::ranges::count(endings, ending) == 1;
    names.push_back(drops_folders ? ending : subject.name);
  }
  std::set<std::string> taken;
  for (std::size_t index = 0; index < names.size(); ++index) {
    CreaseSubject& subject = comparison.subjects[index];
    if (comparison.is_floor(subject)) continue;
    subject.label = shortened(names[index], names);
    while (!taken.insert(subject.label).second) subject.label += fmt::format(" ({})", index + 1);
  }
  for (CreaseSubject& subject : comparison.subjects) {
    if (comparison.is_floor(subject)) subject.label = floor_label(comparison, subject);
  }
}

std::string list_all(const std::vector<std::string>& items) {
  std::string text;
  for (std::size_t n = 0; n < items.size(); ++n)
    text += (n == 0 ? "" : n + 1 == items.size() ? " and " : ", ") + items[n];
  return text;
}

std::vector<std::string> labels_of(const std::vector<const CreaseSubject*>& subjects) {
  std::vector<std::string> labels;
  for (const CreaseSubject* subject : subjects) labels.push_back(subject->label);
  return labels;
}

}  // namespace scarp
