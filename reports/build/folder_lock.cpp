#include "scarp/reports/build/folder_lock.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>

namespace scarp {

FolderLock::FolderLock(const std::filesystem::path& folder, Use use, const Progress& progress)
    : descriptor_(open((folder / ".").c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {
  const int operation = use == Use::sole ? LOCK_EX : LOCK_SH;
  // Some clusters' file systems have no locks, which must not stop a run there.
  if (descriptor_ < 0 || flock(descriptor_, operation | LOCK_NB) == 0 || errno != EWOULDBLOCK) return;
  StepCounter wait(progress, "Waiting for another run in " + folder.string(), 1);
  while (flock(descriptor_, operation) != 0 && errno == EINTR) {
  }
  wait.step();
}

FolderLock::~FolderLock() {
  if (descriptor_ >= 0) close(descriptor_);
}

}  // namespace scarp
