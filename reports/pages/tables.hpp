// A table as text to paste.
#pragma once

#include "scarp/reports/content.hpp"

namespace scarp {

std::string to_csv(const Table& table);
std::string to_markdown(const Table& table);
/// For a page beside the drawings that its cells lead to.
std::string to_linked_markdown(const Table& table);
/// In columns, for a terminal, with its caption below.
std::string to_aligned_text(const Table& table);

/// A `table*` float with its caption. It needs the booktabs package.
std::string to_latex(const Table& table);

}  // namespace scarp
