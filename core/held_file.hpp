// Bytes in memory that stand in for a file, as a program's own features do for a vector file.
#pragma once

#include <filesystem>
#include <memory>
#include <string>

namespace scarp {

/// While it lasts, a key that takes a path takes its name, and `read_file` gives its bytes. The name is
/// "memory:", their digest and an extension. It stays text in recipes, so cache keys follow the content.
class HeldFile {
 public:
  /// `extension`, with its dot, tells the format.
  HeldFile(std::string bytes, std::string_view extension);

  const std::string& name() const { return name_; }

 private:
  std::string name_;
  std::shared_ptr<const std::string> bytes_;
};

bool is_held_name(const std::filesystem::path& name);

/// Refuses a name that no `HeldFile` has now, as in a recipe.
std::shared_ptr<const std::string> held_bytes(const std::filesystem::path& name);

}  // namespace scarp
