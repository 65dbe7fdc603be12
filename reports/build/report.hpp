#pragma once

#include "scarp/render/scene.hpp"
#include "scarp/reports/content.hpp"

namespace scarp {

/// Neither may be written over the other.
enum class ReportKind { creases, audit };

struct ReportOptions {
  std::string title;
  std::string command;  ///< Remakes the report; shown with the figures that are not scenes.
  Quality quality = Quality::standard;
  Progress progress;
  ReportKind kind = ReportKind::creases;
};

/// Refuses, before any work, a folder that holds a gallery or another kind of report, or a file of someone's
/// own that the report might replace. Each name in the report's content begins with one of `name_prefixes`.
void require_room_for_report(const std::filesystem::path& folder,
                             const std::vector<std::string>& name_prefixes,
                             ReportKind kind = ReportKind::creases);

/// Writes `content` as a gallery of one section, and returns the path of its index.html. Tables, data
/// files and drawings go in `folder` itself. If a scene fails, the rest is written and then that is thrown.
std::filesystem::path write_report(Content content, const std::filesystem::path& folder,
                                   const ReportOptions& options);

}  // namespace scarp
