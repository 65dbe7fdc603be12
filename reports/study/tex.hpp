// The everyday part of TeX's mathematics, as the MathML Core that browsers set with no script.
#pragma once

#include <string>
#include <string_view>

namespace scarp {

enum class FormulaStyle { in_line, display };

/// One line, which means the same in HTML and in Markdown. Refuses an unknown command or a missing brace.
std::string to_mathml(std::string_view tex, FormulaStyle style);

}  // namespace scarp
