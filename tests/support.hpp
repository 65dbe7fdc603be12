// Helpers that the tests of every room share.
#pragma once

#include <gtest/gtest.h>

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

/// Passes if `work` is refused with a message that holds each of `phrases`.
inline testing::AssertionResult refused(const std::function<void()>& work,
                                        std::initializer_list<std::string> phrases) {
  try {
    work();
  } catch (const Error& error) {
    const std::string message = error.what();
    if (error.kind() != Error::Kind::refused) return testing::AssertionFailure() << "failed: " << message;
    for (const std::string& phrase : phrases) {
      if (message.find(phrase) == std::string::npos) {
        return testing::AssertionFailure() << "'" << phrase << "' is not in: " << message;
      }
    }
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << "it was accepted";
}

}  // namespace scarp::test
