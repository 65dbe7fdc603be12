// What pages call the files that scenes read. A page must not depend on where its study lies.
#pragma once

#include <functional>
#include <map>
#include <set>

#include "scarp/core/value.hpp"

namespace scarp {

struct NamedFile {
  std::string key;                ///< Dotted, as `--set` takes it.
  std::filesystem::path written;  ///< As its author gave it.
  std::filesystem::path file;     ///< Whole and marked, in normal form.
};

/// The files that settings name, whether or not those are resolved.
std::vector<NamedFile> named_files(const Value& settings);

/// The settings with `name(file)` in place of each of those.
Value with_file_names(Value settings, const std::function<std::string(const NamedFile&)>& name);

/// For each file, the shortest end of its path that no other shares: "ridge.tif", or "2023/dem.npy".
std::map<std::filesystem::path, std::string> distinct_endings(const std::set<std::filesystem::path>& files);

}  // namespace scarp
