#include "scarp/reports/pages/latex_fit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <vector>

#include "scarp/reports/escape.hpp"

namespace scarp {
namespace {

// In points.
constexpr double article_width = 345;  // The text of the article class, at 10 points.
constexpr double usual_padding = 6;
constexpr double tight_padding = 4;
constexpr double narrowest_first_column = 50;
constexpr double footnote_share = 0.85;  // Its letters are wider than 8/10 of the usual.

bool continues_character(char byte) { return (byte & 0xc0) == 0x80; }

/// In Computer Modern at 10 points.
double width_of(std::string_view text) {
  double width = 0;
  for (const char c : text) {
    const auto among = [=](std::string_view set) { return set.find(c) != std::string_view::npos; };
    if (continues_character(c)) continue;
    if (among("MW\xe2")) {  // Dashes and the ellipsis open with that byte.
      width += 10.3;
    } else if (among("mw%&#@=+<>") || (c >= 'A' && c <= 'Z') || (c & 0x80) != 0) {
      width += 8.3;
    } else if (among("ijlft.,:;' -")) {
      width += 3.5;
    } else if (among("cersz()")) {
      width += 4.5;
    } else {
      width += c >= '0' && c <= '9' ? 5 : 5.6;
    }
  }
  return width;
}

}  // namespace

LatexFit fit_to_page(const Table& table) {
  std::vector<double> widths;
  for (const Column& column : table.columns) widths.push_back(width_of(column.heading));
  for (const auto& row : table.rows) {
    for (std::size_t n = 0; n < std::min(row.size(), widths.size()); ++n)
      widths[n] = std::max(widths[n], width_of(row[n]));
  }
  const double text = std::accumulate(widths.begin(), widths.end(), 0.0);
  const double gaps = 2.0 * static_cast<double>(widths.size());
  if (text + gaps * usual_padding <= article_width) return {};

  LatexFit fit{fmt::format("  \\footnotesize\n  \\setlength{{\\tabcolsep}}{{{}pt}}\n", tight_padding)};
  const double others = footnote_share * (text - widths.front()) + gaps * tight_padding;
  if (others + footnote_share * widths.front() > article_width)
    fit.first_column =
        fmt::format("p{{{:.0f}pt}}", std::max(article_width - others - 1, narrowest_first_column));
  return fit;
}

std::string escape_latex_breaking(std::string_view text, std::size_t longest) {
  constexpr std::size_t longest_piece = 10;
  std::string out;
  while (!text.empty()) {
    std::string_view word = text.substr(0, std::min(text.find(' '), text.size() - 1) + 1);
    text.remove_prefix(word.size());
    for (const bool breaks = word.size() > longest + 1; breaks && word.size() > longest_piece;) {
      // After a separator where there is one, and otherwise anywhere between characters.
      std::size_t end = std::min(word.find_first_of("/_-"), longest_piece - 1) + 1;
      while (end < word.size() && continues_character(word[end])) ++end;
      out += escape_latex(word.substr(0, end)) + "\\allowbreak{}";
      word.remove_prefix(end);
    }
    out += escape_latex(word);
  }
  return out;
}

}  // namespace scarp
