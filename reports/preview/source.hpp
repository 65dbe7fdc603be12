// What the command line names: a scene file, an algorithm or a height file, as it now is on the disk.
#pragma once

#include "scarp/render/scene.hpp"

namespace scarp::preview {

struct Source {
  std::string name;  ///< As typed.
  Value as_written;  ///< What `scarp render` would start from.
  /// With each --set, in today's format, with whole paths, and as one picture.
  Value settings;
  std::vector<std::string> notes;
  std::vector<std::filesystem::path> inputs;
};

/// The files that it names are admitted by the `PathGuard`.
Source read_source(const std::string& name, const std::vector<std::string>& assignments, Quality quality);

/// The same settings, with a path in place of each text that names a file. They then read the same anywhere.
Value with_whole_paths(Value settings, Quality quality);

/// Changes whenever one of the files is written, replaced or removed.
std::string stamp_of(const std::vector<std::filesystem::path>& files);

/// The dotted key of each value that is no table. With `enters_lists`, no list either.
std::vector<std::string> leaf_keys(const Value& settings, bool enters_lists = false);

}  // namespace scarp::preview
