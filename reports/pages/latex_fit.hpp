// Keeps a table within an article's page, with no package: by smaller type, and then by wrapping its first
// column. TeX is not at hand, so widths are estimated, on the generous side.
#pragma once

#include <string>
#include <string_view>

#include "scarp/reports/content.hpp"

namespace scarp {

struct LatexFit {
  std::string settings;      ///< Whole lines, to stand before the tabular.
  std::string first_column;  ///< Its specifier; empty if it need not wrap.
};

LatexFit fit_to_page(const Table& table);

/// As `escape_latex`, but a line may break inside any word of more than `longest` bytes, such as a path.
std::string escape_latex_breaking(std::string_view text, std::size_t longest);

}  // namespace scarp
