#include "scarp/core/settings/path_guard.hpp"

#include <fmt/core.h>

#include <mutex>
#include <set>

#include "scarp/core/error.hpp"
#include "scarp/core/paths.hpp"

namespace scarp {
namespace {

std::mutex mutex;
// Compared as written. To resolve a link or a ".." would tell what is on the disk.
std::optional<std::set<std::filesystem::path>> admitted;
thread_local bool is_trusting = false;

}  // namespace

PathGuard::PathGuard() {
  const std::scoped_lock lock(mutex);
  admitted.emplace();
}

PathGuard::~PathGuard() {
  const std::scoped_lock lock(mutex);
  admitted.reset();
}

void PathGuard::trusting(const std::function<void()>& read) try {
  is_trusting = true;
  read();
  is_trusting = false;
} catch (...) {
  is_trusting = false;
  throw;
}

std::optional<std::filesystem::path> admitted_path(const Origin& origin, const std::string& text) {
  std::filesystem::path file = marked_path(origin.folder, text);
  const std::scoped_lock lock(mutex);
  if (admitted && is_trusting) admitted->insert(unmarked(file));
  if (!admitted || admitted->contains(unmarked(file))) return file;
  if (text.find_first_of("./") == std::string::npos) return std::nullopt;
  refuse(
      fmt::format("{}'{:.200}' may not be read: only files that the command line or a scene file names may",
                  origin.prefix(), text));
}

}  // namespace scarp
