#include "scarp/reports/study/idle_tally.hpp"

#include <algorithm>

#include "scarp/reports/study/variants.hpp"

namespace scarp {

void IdleTally::add(const Value& settings, const std::vector<std::string>& notes) {
  constexpr std::string_view animated = "animate.";
  for (const auto& [name, value] : leaves(settings)) {
    // The note on an animated key has no file and line.
    const bool is_animated = name.starts_with(animated);
    const std::string key = value.origin.prefix() + name + " ";
    const std::string opening = is_animated ? name.substr(animated.size()) + " " : key;
    const auto note =
        std::ranges::find_if(notes, [&](const std::string& text) { return text.starts_with(opening); });
    if (note == notes.end()) {
      used_.insert(key);
    } else if (idle_.emplace(key, key + note->substr(opening.size())).second) {
      order_.push_back(key);
    }
  }
}

std::vector<std::string> IdleTally::notes() const {
  std::vector<std::string> found;
  for (const std::string& key : order_) {
    if (!used_.contains(key)) found.push_back(idle_.at(key));
  }
  return found;
}

}  // namespace scarp
