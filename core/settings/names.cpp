#include "scarp/core/names.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "scarp/core/grid.hpp"

namespace scarp {
namespace {

/// Edits from one word to the other, ignoring case. Swapping two neighbouring letters is one edit.
int edit_distance(std::string_view a, std::string_view b) {
  const auto same = [&](int i, int j) {
    return std::tolower(static_cast<unsigned char>(a[i - 1])) ==
           std::tolower(static_cast<unsigned char>(b[j - 1]));
  };
  Grid<int> cost({static_cast<int>(a.size()) + 1, static_cast<int>(b.size()) + 1});
  for (int j = 0; j < cost.height(); ++j) {
    for (int i = 0; i < cost.width(); ++i) {
      int& best = cost(i, j) = i + j;
      if (i == 0 || j == 0) continue;
      best = std::min({cost(i - 1, j) + 1, cost(i, j - 1) + 1, cost(i - 1, j - 1) + (same(i, j) ? 0 : 1)});
      if (i > 1 && j > 1 && same(i, j - 1) && same(i - 1, j)) best = std::min(best, cost(i - 2, j - 2) + 1);
    }
  }
  return cost.values().back();
}

}  // namespace

std::string list_alternatives(std::span<const std::string> names) {
  std::string list;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (i > 0) list += i + 1 == names.size() ? " or " : ", ";
    list += names[i];
  }
  return list;
}

std::string suggest_name(std::string_view typed, std::span<const std::string> names) {
  typed = typed.substr(0, 64);
  const std::string* nearest = nullptr;
  const auto letters = static_cast<int>(typed.size() - std::min(typed.find_first_not_of('-'), typed.size()));
  int least = std::max(letters / 3, 1) + 1 + (letters > 4 ? 1 : 0);
  for (const std::string& name : names) {
    const bool is_abbreviation = typed.size() >= 3 && name.starts_with(typed);
    const int distance = std::min(edit_distance(typed, name), is_abbreviation ? 1 : least);
    if (distance < least) {
      least = distance;
      nearest = &name;
    }
  }
  return nearest ? fmt::format(" Did you mean '{}'?", *nearest) : "";
}

std::string unknown_name(std::string_view kind, std::string_view typed, std::span<const std::string> names) {
  return fmt::format("unknown {} '{}'.{} Allowed: {}.", kind, typed, suggest_name(typed, names),
                     list_alternatives(names));
}

}  // namespace scarp
