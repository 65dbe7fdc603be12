// A study, built into a folder of pages and figures.
#pragma once

#include "scarp/core/parallel.hpp"
#include "scarp/reports/study.hpp"

namespace scarp {

inline constexpr const char* index_page = "index.html";

struct GalleryOptions {
  Quality quality = Quality::standard;
  Progress progress;
  /// Told of index.html once, if that can be opened before the figures are made. It then fills in as they
  /// are.
  std::function<void(const std::filesystem::path&)> when_openable;
};

struct GalleryResult {
  int made = 0;                       ///< Figures rendered and lessons computed.
  int reused = 0;                     ///< Those that were up to date.
  std::vector<std::string> failures;  ///< "NAME: cause". The next build tries each again.
  std::vector<std::string> notes;     ///< "NAME: warning", about the file of a figure that was rendered.
};

/// Throws one error that names every failure, if there are any.
void throw_failures(const GalleryResult& result);

/// Makes whatever is missing or out of date, writes index.html and the other pages, and removes what
/// the study no longer has. A figure that fails does not stop the others.
GalleryResult build_gallery(Study study, const std::filesystem::path& folder,
                            const GalleryOptions& options = {});

/// Makes one share of the figures, and no pages. Shares can be built at the
/// same time into one folder.
GalleryResult build_gallery_shard(Study study, const std::filesystem::path& folder, Shard shard,
                                  const GalleryOptions& options = {});

/// What `build_gallery` would change, a line each; empty if the gallery is up to date. Writes nothing.
std::vector<std::string> check_gallery(Study study, const std::filesystem::path& folder,
                                       Quality quality = Quality::standard);

}  // namespace scarp
