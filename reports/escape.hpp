// Plain text, written so that it stays text in each format.
#pragma once

#include <string>
#include <string_view>

namespace scarp {

/// One line that CommonMark, MyST and Python-Markdown all read as text, in a table cell or out of one.
std::string escape_markdown(std::string_view text);

/// The same for a picture's description, which becomes an attribute and so can hold no element.
std::string escape_markdown_alt(std::string_view text);

std::string escape_latex(std::string_view text);

/// One field. Text that a spreadsheet would run as a formula gains a leading apostrophe.
std::string escape_csv(std::string_view text);

/// One word for a POSIX shell.
std::string escape_shell(std::string_view text);

/// A relative path as a link's address.
std::string escape_url(std::string_view path);

/// A safe file name of lower-case ASCII letters, digits and hyphens. Empty if `text` has none to give.
std::string slug(std::string_view text);

/// Whether the slug has every word of `text`: none is cut off, or in a script other than Latin.
bool slug_spells(std::string_view text);

}  // namespace scarp
