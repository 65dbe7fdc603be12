// Which files a setting may name, for a program that takes settings from someone else.
#pragma once

#include <functional>
#include <optional>

#include "scarp/core/value.hpp"

namespace scarp {

/// While it lives, a setting on any thread may name only the files that `trusting` has seen named. There is
/// one at a time.
class PathGuard {
 public:
  PathGuard();
  PathGuard(const PathGuard&) = delete;
  PathGuard& operator=(const PathGuard&) = delete;
  ~PathGuard();

  /// Calls `read`, and admits from then on each file that it names on this thread.
  static void trusting(const std::function<void()>& read);
};

/// The one place where the text of a setting becomes a path. It does not touch the disk. Under a guard,
/// another file is refused; or, as it may be a name of some other kind, empty if it has no dot or slash.
std::optional<std::filesystem::path> admitted_path(const Origin& origin, const std::string& text);

}  // namespace scarp
