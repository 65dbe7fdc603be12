// Code and formulas in a study's text: `code`, fenced listings, $TeX$ and $$TeX$$. Nothing else is markup.
#pragma once

#include "scarp/reports/content.hpp"

namespace scarp {

enum class Markup { none, code_and_formulas };

/// An empty line starts a paragraph. Refuses a formula that cannot be set.
std::vector<RichText> read_paragraphs(std::string_view text, Markup markup);

/// The same for a caption, which is one paragraph and has no listing.
RichText read_caption(std::string_view text, Markup markup);

}  // namespace scarp
