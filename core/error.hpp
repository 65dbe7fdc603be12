#pragma once

#include <stdexcept>
#include <string>

namespace scarp {

/// The one exception that the libraries throw. Its message is complete and meant for the user.
class Error : public std::runtime_error {
 public:
  enum class Kind {
    refused,  ///< The input or usage is at fault.
    failed,   ///< Anything else, such as a full disk.
  };

  Error(Kind kind, const std::string& message) : std::runtime_error(message), kind_(kind) {}
  Kind kind() const { return kind_; }

 private:
  Kind kind_;
};

[[noreturn]] inline void refuse(const std::string& message) { throw Error(Error::Kind::refused, message); }
[[noreturn]] inline void fail(const std::string& message) { throw Error(Error::Kind::failed, message); }

}  // namespace scarp
