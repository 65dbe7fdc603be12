// Keeps two runs in one folder out of each other's way.
#pragma once

#include <filesystem>

#include "scarp/core/progress.hpp"

namespace scarp {

/// Held on the folder itself, so it leaves no file, and ends with the process however that ends.
class FolderLock {
 public:
  enum class Use { shared, sole };

  /// Waits its turn. A folder that does not exist is not locked.
  FolderLock(const std::filesystem::path& folder, Use use, const Progress& progress);
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock();

 private:
  int descriptor_;
};

}  // namespace scarp
