// Tiny studies, built into a scratch folder.
#pragma once

#include <fmt/core.h>

#include <map>

#include "scarp/core/files.hpp"
#include "scarp/reports/gallery.hpp"
#include "scarp/tests/support.hpp"

namespace scarp::test {

using Files = std::map<std::string, std::string>;

inline constexpr const char* tiny = R"(
[defaults]
terrain = { algorithm = "square", size = 9 }
surface.style = "clay"
image = { size = "24x16", samples = 1 }
)";

inline Files files_in(const std::filesystem::path& folder) {
  Files files;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file()) files[entry.path().lexically_relative(folder)] = read_file(entry.path());
  }
  return files;
}

inline bool has(const std::string& text, std::string_view part) {
  return text.find(part) != std::string::npos;
}

inline std::string seeds(std::string_view list, std::string_view title = "Seeds") {
  return fmt::format("[[section]]\ntitle = '{}'\nvary.terrain.seed = [{}]\n", title, list);
}

class GalleryTest : public testing::Test {
 protected:
  Study study(const std::string& sections) {
    write_file(scratch_ / "study.toml", head_ + tiny + sections);
    return load_study(scratch_ / "study.toml");
  }

  GalleryResult build(const std::string& sections) { return build_gallery(study(sections), out_); }

  /// What one uninterrupted build into an empty folder gives.
  Files fresh(const std::string& sections) {
    std::filesystem::remove_all(scratch_ / "fresh");
    build_gallery(study(sections), scratch_ / "fresh");
    return files_in(scratch_ / "fresh");
  }

  std::string head_;  ///< The study's own keys.
  Scratch scratch_;
  std::filesystem::path out_ = scratch_ / "out";
};

}  // namespace scarp::test
