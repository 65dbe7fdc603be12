// A table as text to paste.
#pragma once

#include "scarp/reports/content.hpp"

namespace scarp {

std::string to_csv(const Table& table);
std::string to_markdown(const Table& table);

/// A `table*` float with its caption. It needs the booktabs package.
std::string to_latex(const Table& table);

}  // namespace scarp
