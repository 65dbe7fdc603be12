// What the build puts into the program; see embed.cmake.
#pragma once

#include <span>
#include <string_view>

#include "scarp/core/error.hpp"

namespace scarp {

struct EmbeddedFile {
  std::string_view name;
  std::string_view text;
};

/// The files of reports/templates/ and scenes/, by their bare names.
std::span<const EmbeddedFile> embedded_files();

inline std::string_view embedded_text(std::string_view name) {
  for (const EmbeddedFile& file : embedded_files()) {
    if (file.name == name) return file.text;
  }
  fail("this build of scarp lacks " + std::string(name));
}

/// Fingerprints of the source code behind a rendered figure, and behind a lesson. They are part of each
/// cache key, so that a build between two releases never shows an older build's pictures.
std::string_view renderer_fingerprint();
std::string_view lessons_fingerprint();

}  // namespace scarp
