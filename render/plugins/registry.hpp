// Views, styles, clouds, trees and marks are plugins. Each is one file in a folder named kinds/, with a
// function of the file's name that returns its entry. Nothing else asks which one it is.
#pragma once

#include <deque>

#include "scarp/core/codecs.hpp"

namespace scarp {

/// The entries of one kind: the built-in ones in the order of their enumerators, and then any others.
template <class Entry>
std::deque<Entry>& registry() {
  static std::deque<Entry> entries = Entry::built_in();
  return entries;
}

/// A global one adds a plugin that is not built in, before any scene is read.
template <class Entry>
struct Registration {
  explicit Registration(Entry entry) { registry<Entry>().push_back(std::move(entry)); }
};

template <class Entry, class Enum>
const Entry& registered(Enum kind) {
  return registry<Entry>().at(static_cast<int>(kind));
}

/// For the key that chooses among them by name.
template <class Entry, class Enum>
Codec<Enum> registered_choice() {
  std::vector<std::string> names;
  for (const Entry& entry : registry<Entry>()) names.push_back(entry.name);
  return takes::choice<Enum>(names);
}

/// "clay: plain matte; grey: …", for that key's help.
template <class Entry>
std::string registered_summaries() {
  std::string text;
  for (const Entry& entry : registry<Entry>())
    text += (text.empty() ? "" : "; ") + entry.name + ": " + entry.summary;
  return text;
}

}  // namespace scarp
