// The text files of a gallery whose figures are made: HTML, Markdown, tables and the manifest.
#pragma once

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

}  // namespace scarp
