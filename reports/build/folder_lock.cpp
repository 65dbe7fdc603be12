#include "scarp/reports/build/folder_lock.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <thread>

#include "scarp/core/parallel.hpp"

namespace scarp {

FolderLock::FolderLock(const std::filesystem::path& folder, Use use, const Progress& progress)
    : descriptor_(open((folder / ".").c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {
  constexpr std::chrono::milliseconds between_tries(50);
  const int operation = use == Use::sole ? LOCK_EX : LOCK_SH;
  // Some clusters' file systems have no locks, which must not stop a run there.
  if (descriptor_ < 0 || flock(descriptor_, operation | LOCK_NB) == 0 || errno != EWOULDBLOCK) return;
  StepCounter wait(progress, "Waiting for another run in " + folder.string(), 1);
  try {
    while (flock(descriptor_, operation | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
      stop_if_asked();
      std::this_thread::sleep_for(between_tries);
    }
  } catch (const Stopped&) {
    close(descriptor_);
    throw;
  }
  wait.step();
}

FolderLock::~FolderLock() {
  if (descriptor_ >= 0) close(descriptor_);
}

}  // namespace scarp
