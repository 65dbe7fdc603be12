// What the build puts into the program; see embed.cmake.
#pragma once

#include <span>
#include <string_view>

namespace scarp {

struct EmbeddedFile {
  std::string_view name;
  std::string_view text;
};

/// The files of reports/templates/ and scenes/, by their bare names.
std::span<const EmbeddedFile> embedded_files();

/// Fingerprints of the source code behind a rendered figure, and behind a lesson. They are part of each
/// cache key, so that a build between two releases never shows an older build's pictures.
std::string_view renderer_fingerprint();
std::string_view lessons_fingerprint();

}  // namespace scarp
