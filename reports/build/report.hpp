#pragma once

#include "scarp/render/scene.hpp"
#include "scarp/reports/content.hpp"

namespace scarp {

struct ReportOptions {
  std::string title;
  std::string command;  ///< Remakes the report; shown with the figures that are not scenes.
  Quality quality = Quality::standard;
  Progress progress;
};

/// Writes `content` as a gallery of one section, and returns the path of its index.html. Tables, data
/// files and drawings go in `folder` itself. If a scene fails, the rest is written and then that is thrown.
std::filesystem::path write_report(Content content, const std::filesystem::path& folder,
                                   const ReportOptions& options);

}  // namespace scarp
