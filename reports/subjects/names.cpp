#include "scarp/reports/subjects/names.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "scarp/core/paths.hpp"
#include "scarp/reports/study/file_names.hpp"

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

}  // namespace

std::vector<std::string> short_labels(const std::vector<std::string>& names) {
  std::vector<std::string> endings;
  for (const std::string& name : names) endings.push_back(last_part(name));
  std::vector<std::string> kept;
  for (const std::string& name : names) {
    const std::string& ending = endings[kept.size()];
    const bool drops_folders =
        name.size() > max_label && ending.size() > 2 && std::ranges::count(endings, ending) == 1;
    kept.push_back(drops_folders ? ending : name);
  }
  std::vector<std::string> labels;
  for (const std::string& name : kept) {
    std::string label = shortened(name, kept);
    while (std::ranges::count(labels, label) > 0) label += fmt::format(" ({})", labels.size() + 1);
    labels.push_back(label);
  }
  return labels;
}

std::vector<std::string> without_absolute_paths(std::vector<std::string> names) {
  std::set<std::filesystem::path> paths;
  for (const std::string& name : names) paths.insert(unmarked(name));
  const auto endings = distinct_endings(paths);
  for (std::string& name : names) {
    if (name.starts_with('/')) name = endings.at(unmarked(name));
  }
  return names;
}

std::string list_all(const std::vector<std::string>& items) {
  std::string text;
  for (std::size_t n = 0; n < items.size(); ++n)
    text += (n == 0 ? "" : n + 1 == items.size() ? " and " : ", ") + items[n];
  return text;
}

}  // namespace scarp
