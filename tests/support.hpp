// Helpers that the tests of every room share.
#pragma once

#include <gtest/gtest.h>
#include <sys/resource.h>

#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <functional>
#include <string>

#include "scarp/core/error.hpp"

namespace scarp::test {

/// A fresh folder that is removed with this object.
class Scratch {
 public:
  Scratch() {
    std::string pattern = std::filesystem::temp_directory_path() / "scarp-test-XXXXXX";
    if (mkdtemp(pattern.data()) == nullptr) fail("cannot make " + pattern);
    path_ = pattern;
  }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(const std::filesystem::path& name) const { return path_ / name; }

 private:
  std::filesystem::path path_;
};

/// While it lives, a write that would take any file past `bytes` fails, as on a full disk.
class DiskQuota {
 public:
  explicit DiskQuota(std::size_t bytes) {
    std::signal(SIGXFSZ, SIG_IGN);
    getrlimit(RLIMIT_FSIZE, &before_);
    const rlimit limit{bytes, before_.rlim_max};
    setrlimit(RLIMIT_FSIZE, &limit);
  }
  DiskQuota(const DiskQuota&) = delete;
  DiskQuota& operator=(const DiskQuota&) = delete;
  ~DiskQuota() { setrlimit(RLIMIT_FSIZE, &before_); }

 private:
  rlimit before_{};
};

inline testing::AssertionResult throws(Error::Kind kind, const std::function<void()>& work,
                                       std::initializer_list<std::string> phrases) {
  try {
    work();
  } catch (const Error& error) {
    const std::string message = error.what();
    if (error.kind() != kind) return testing::AssertionFailure() << "the other kind of error: " << message;
    for (const std::string& phrase : phrases) {
      if (message.find(phrase) == std::string::npos) {
        return testing::AssertionFailure() << "'" << phrase << "' is not in: " << message;
      }
    }
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << "it was accepted";
}

/// Passes if `work` is refused with a message that holds each of `phrases`.
inline testing::AssertionResult refused(const std::function<void()>& work,
                                        std::initializer_list<std::string> phrases) {
  return throws(Error::Kind::refused, work, phrases);
}

inline testing::AssertionResult failed(const std::function<void()>& work,
                                       std::initializer_list<std::string> phrases) {
  return throws(Error::Kind::failed, work, phrases);
}

}  // namespace scarp::test
