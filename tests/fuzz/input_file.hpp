#pragma once

#include <unistd.h>

#include "scarp/core/files.hpp"

namespace scarp::fuzz {

/// The input, on disk for as long as this lives.
class InputFile {
 public:
  InputFile(const char* extension, std::string_view bytes)
      : path_(std::filesystem::temp_directory_path() /
              ("scarp-fuzz-" + std::to_string(getpid()) + extension)) {
    write_file(path_, bytes);
  }
  InputFile(const InputFile&) = delete;
  InputFile& operator=(const InputFile&) = delete;
  ~InputFile() { unlink(path_.c_str()); }

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

}  // namespace scarp::fuzz
