#include "scarp/reports/study/markup.hpp"

#include <glib.h>

#include <algorithm>
#include <sstream>

#include "scarp/reports/study/tex.hpp"

namespace scarp {
namespace {

using Kind = TextSpan::Kind;

constexpr std::string_view blanks = " \t\n\r\f\v";
constexpr std::size_t none = std::string_view::npos;

bool is_blank(char c) { return blanks.find(c) != none; }

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

/// How many times the letter at `at` stands there in a row.
std::size_t run_at(std::string_view text, std::size_t at) {
  return std::min(text.find_first_not_of(text[at], at), text.size()) - at;
}

/// Where the next run of exactly so many backticks starts.
std::size_t code_end(std::string_view text, std::size_t from, std::size_t ticks) {
  std::size_t at = text.find('`', from);
  while (at != none && run_at(text, at) != ticks) at = text.find('`', at + run_at(text, at));
  return at;
}

/// Whether it opens as a price does and runs on in words, like the "5 or 10" of "$5 or 10$".
bool is_about_money(std::string_view inside) {
  const auto is_word = [](char a, char b) { return g_ascii_isalpha(a) && g_ascii_isalpha(b); };
  return g_ascii_isdigit(inside.front()) && inside.find_first_of("\\^_={") == none &&
         std::ranges::any_of(inside, is_blank) && std::ranges::adjacent_find(inside, is_word) != inside.end();
}

/// Where the dollar signs that close a formula start. They must hug it, and touch no letter or digit outside,
/// so that prices and shell variables stay text. Two at the start of a line need not hug.
std::size_t formula_end(std::string_view text, std::size_t open, std::size_t dollars) {
  const std::size_t from = open + dollars;
  std::size_t end = from;
  while (end < text.size() && text[end] != '$' && text[end] != '`') end += text[end] == '\\' ? 2 : 1;
  if (dollars > 2 || end >= text.size() || text[end] != '$' || run_at(text, end) != dollars) return none;
  const std::string_view inside = text.substr(from, end - from);
  const char before = open > 0 ? text[open - 1] : '\n';
  const char after = end + dollars < text.size() ? text[end + dollars] : '\n';
  if (trimmed(inside).empty() || g_ascii_isalnum(before) || g_ascii_isalnum(after)) return none;
  if (dollars == 2 && before == '\n') return end;
  // No formula ends in a mark that leads on to the next price or variable, as in "$A:$(b)" or "$5/$.50".
  const bool leads_on =
      std::string_view("/:-(").find(inside.back()) != none && inside.size() > 1 && inside.end()[-2] != '^';
  return trimmed(inside) == inside && !leads_on && !is_about_money(inside) ? end : none;
}

}  // namespace

RichText read_caption(std::string_view text, Markup markup) {
  text = trimmed(text);
  RichText spans;
  const auto add_words = [&](std::string_view letters) {
    if (spans.empty() || spans.back().kind != Kind::words) spans.emplace_back();
    std::string& words = spans.back().text;
    if (!is_blank(letters.front())) words += letters;
    if (is_blank(letters.front()) && !words.ends_with(' ')) words += ' ';
  };
  for (std::size_t at = 0; at < text.size();) {
    const std::string_view rest = text.substr(at);
    const bool is_escape = rest.starts_with("\\$") || rest.starts_with("\\`");
    if (markup == Markup::none || (rest[0] != '`' && rest[0] != '$' && !is_escape)) {
      add_words(text.substr(at++, 1));
    } else if (is_escape) {
      add_words(rest.substr(1, 1));
      at += 2;
    } else {
      const std::size_t marks = run_at(text, at);
      const std::size_t end =
          rest[0] == '`' ? code_end(text, at + marks, marks) : formula_end(text, at, marks);
      std::string inside(end == none ? "" : trimmed(text.substr(at + marks, end - at - marks)));
      std::ranges::replace_if(inside, is_blank, ' ');
      if (inside.empty()) {
        add_words(rest.substr(0, marks));
        at += marks;
        continue;
      }
      spans.push_back(rest[0] == '`' ? TextSpan{inside, Kind::code}
                                     : TextSpan{to_mathml(inside, marks == 2 ? FormulaStyle::display
                                                                             : FormulaStyle::in_line),
                                                Kind::formula});
      at = end + marks;
    }
  }
  return spans;
}

std::vector<RichText> read_paragraphs(std::string_view text, Markup markup) {
  constexpr std::size_t shortest_fence = 3;
  std::vector<RichText> paragraphs;
  std::string pending;
  const auto end_paragraph = [&] {
    if (!pending.empty()) paragraphs.push_back(read_caption(pending, markup));
    pending.clear();
  };
  std::istringstream lines{std::string(text)};
  for (std::string line; std::getline(lines, line);) {
    const std::string_view bare = trimmed(line);
    const std::size_t fence = bare.starts_with('`') && markup != Markup::none ? run_at(bare, 0) : 0;
    const bool opens_listing = fence >= shortest_fence && bare.find('`', fence) == none;
    if (!bare.empty() && !opens_listing) {
      pending.append(bare) += '\n';
      continue;
    }
    end_paragraph();
    if (!opens_listing) continue;
    TextSpan listing{.kind = Kind::listing, .language = std::string(trimmed(bare.substr(fence)))};
    const std::size_t indent = line.find('`');
    for (std::string code; std::getline(lines, code);) {
      if (trimmed(code).size() >= fence && trimmed(code).find_first_not_of('`') == none) break;
      if (code.ends_with('\r')) code.pop_back();
      listing.text += code.erase(0, std::min(indent, code.find_first_not_of(blanks))) + '\n';
    }
    paragraphs.push_back({listing});
  }
  end_paragraph();
  return paragraphs;
}

}  // namespace scarp
