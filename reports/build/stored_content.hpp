// Computed content, kept in a gallery's folder.
#pragma once

#include "scarp/reports/build/store.hpp"
#include "scarp/reports/content.hpp"

namespace scarp {

/// Where the files of some content go, and how it is made again.
struct Placement {
  std::string documents;  ///< The folder for tables, data and drawings: empty, or ending in a slash.
  std::string pictures;   ///< The same for the other figures.
  std::string recipe;
  std::string command;
};

/// Puts the folder in front of each name, and a `Picture` in place of each drawing and image. Returns
/// what writes those and the data files.
std::vector<Output> place(Content& content, const Placement& placement);

/// Placed content as the note of a record, and back.
Value to_note(Content content);
Content from_note(const Value& note);

}  // namespace scarp
