// What tables, plots and sentences call several subjects.
#pragma once

#include <string>
#include <vector>

namespace scarp {

/// One for each name: short enough for a legend, and all different.
std::vector<std::string> short_labels(const std::vector<std::string>& names);

/// The names, with each absolute path cut to as much of its end as tells it from the others.
std::vector<std::string> without_absolute_paths(std::vector<std::string> names);

/// "a", "a and b" or "a, b and c".
std::string list_all(const std::vector<std::string>& items);

}  // namespace scarp
