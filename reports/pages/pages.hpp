// The text files of a gallery whose figures are made: HTML, Markdown, tables and the manifest.
#pragma once

#include <set>

#include "scarp/reports/study.hpp"

namespace scarp {

struct Page {
  std::string file;  ///< Relative to the gallery's folder.
  std::string text;
};

/// Every figure's source must be a `Picture`. No page holds a time or an absolute path.
std::vector<Page> make_pages(const Study& study, const std::string& quality);

/// The pages whose names are known before any lesson is computed.
std::vector<std::string> main_page_files(const Study& study);

/// The index of a gallery that is still being made, and what that loads. It reloads itself, and has a blank
/// for each figure that is in `awaited` or is not a `Picture` yet, and for each lesson with no content.
std::vector<Page> unfinished_pages(Study study, const std::set<std::string>& awaited,
                                   const std::string& quality);

}  // namespace scarp
