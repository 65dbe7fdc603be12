#include "scarp/reports/escape.hpp"

#include <fmt/core.h>
#include <glib.h>

#include <algorithm>
#include <memory>
#include <span>

namespace scarp {
namespace {

struct Replacement {
  std::string_view from;
  std::string_view to;
};

constexpr std::size_t max_slug_length = 60;

using GlibText = std::unique_ptr<char, decltype(&g_free)>;

bool is_among(char c, std::string_view set) { return set.find(c) != std::string_view::npos; }

/// Applies the replacements, and turns each control character into a space.
std::string replaced(std::string_view text, std::span<const Replacement> replacements) {
  std::string out;
  while (!text.empty()) {
    const auto match = std::ranges::find_if(replacements, [&](auto r) { return text.starts_with(r.from); });
    if (match != replacements.end()) {
      out += match->to;
      text.remove_prefix(match->from.size());
    } else {
      out += static_cast<unsigned char>(text.front()) < ' ' ? ' ' : text.front();
      text.remove_prefix(1);
    }
  }
  return out;
}

/// Whether any letter is of U+0590 to U+08FF, which are Hebrew, Arabic and the other such scripts.
bool runs_right_to_left(std::string_view text) {
  for (std::size_t i = 0; i + 1 < text.size(); ++i) {
    const std::string_view opening = text.substr(i, 2);
    if (opening >= "\xd6\x90" && opening < "\xe0\xa4") return true;
  }
  return false;
}

}  // namespace

std::string escape_markdown(std::string_view text) {
  std::string out = escape_markdown_alt(text);
  // Docs tools turn "--" into a dash even if it is escaped, but not across an element.
  for (auto at = out.find("--"); at != std::string::npos; at = out.find("--", at))
    out.insert(at + 1, "<span></span>");
  // A first-strong isolate: the words take their direction from their first letter, not from the page.
  return runs_right_to_left(text) ? "&#8296;" + out + "&#8297;" : out;
}

std::string escape_markdown_alt(std::string_view text) {
  // The dialects disagree on what a backslash escapes, but all of them read character references.
  static constexpr Replacement references[] = {
      {"&", "&amp;"},  {"<", "&lt;"},   {">", "&gt;"},   {"\\", "&#92;"}, {"`", "&#96;"}, {"*", "&#42;"},
      {"_", "&#95;"},  {"[", "&#91;"},  {"]", "&#93;"},  {"#", "&#35;"},  {"$", "&#36;"}, {"{", "&#123;"},
      {"}", "&#125;"}, {"|", "&#124;"}, {"~", "&#126;"}, {"^", "&#94;"}};
  std::string out = replaced(text, references);
  out.erase(0, out.find_first_not_of(' '));
  // What would open a list, a rule, a comment or a directive at the start of a line.
  const std::size_t mark = out.find_first_not_of("0123456789");
  if (mark == std::string::npos) return out;
  const char next = out[mark + 1];
  if (mark == 0 ? is_among(out[0], "-+=:%!(?") && !g_ascii_isdigit(next)
                : is_among(out[mark], ".)") && !g_ascii_isdigit(next)) {
    out.replace(mark, 1, fmt::format("&#{};", static_cast<int>(out[mark])));
  }
  return out;
}

std::string escape_latex(std::string_view text) {
  // The symbols at the end are those of scarp's own tables, which pdfLaTeX does not know.
  static constexpr Replacement commands[] = {{"\\", "\\textbackslash{}"},
                                             {"&", "\\&"},
                                             {"%", "\\%"},
                                             {"$", "\\$"},
                                             {"#", "\\#"},
                                             {"_", "\\_"},
                                             {"{", "\\{"},
                                             {"}", "\\}"},
                                             {"[", "{[}"},
                                             {"]", "{]}"},
                                             {"*", "{*}"},
                                             {"~", "\\textasciitilde{}"},
                                             {"^", "\\textasciicircum{}"},
                                             {"<", "\\textless{}"},
                                             {">", "\\textgreater{}"},
                                             {"|", "\\textbar{}"},
                                             {"−", "$-$"},
                                             {"±", "$\\pm$"},
                                             {"×", "$\\times$"},
                                             {"≈", "$\\approx$"},
                                             {"≤", "$\\le$"},
                                             {"≥", "$\\ge$"},
                                             {"π", "$\\pi$"},
                                             {"σ", "$\\sigma$"},
                                             {"√", "$\\surd$"},
                                             {"∝", "$\\propto$"}};
  return replaced(text, commands);
}

std::string escape_csv(std::string_view text) {
  const bool is_number = text.find_first_not_of("+-.0123456789eE") == std::string_view::npos;
  const bool is_formula = !is_number && is_among(text.front(), "=+-@\t\r");
  std::string field = is_formula ? "'" : "";
  for (const char c : text) field.append(c == '"' ? 2 : 1, c);
  return text.find_first_of(",;\"\r\n") == std::string_view::npos ? field : '"' + field + '"';
}

std::string escape_shell(std::string_view text) {
  const auto is_plain = [](char c) { return g_ascii_isalnum(c) || is_among(c, "-_./=:,+@"); };
  if (!text.empty() && std::ranges::all_of(text, is_plain)) return std::string(text);
  return GlibText(g_shell_quote(std::string(text).c_str()), g_free).get();
}

std::string escape_url(std::string_view path) {
  return GlibText(g_uri_escape_string(std::string(path).c_str(), "/", FALSE), g_free).get();
}

bool slug_spells(std::string_view text) {
  // In UTF-8, Latin letters open with C5 at most, accents with CC, and punctuation with E2.
  const auto opens_other_letter = [](char c) {
    return static_cast<unsigned char>(c) > 0xc5 && !is_among(c, "\xcc\xe2");
  };
  const std::string spelt = slug(text);
  return spelt == text ||
         (spelt.size() + 1 < max_slug_length && std::ranges::none_of(text, opens_other_letter));
}

std::string slug(std::string_view text) {
  // The plain letters of U+00C0 to U+017F, whose UTF-8 is C3 80 to C5 BF.
  constexpr std::string_view unaccented =
      "aaaaaaaceeeeiiiidnoooooxouuuuytsaaaaaaaceeeeiiiidnooooo-ouuuuyty"
      "aaaaaaccccccccddddeeeeeeeeeegggggggghhhhiiiiiiiiiiiijjkkklllllll"
      "lllnnnnnnnnnoooooooorrrrrrssssssssttttttuuuuuuuuuuuuwwyyyzzzzzzs";
  std::string out;
  for (std::size_t i = 0; i < text.size() && out.size() < max_slug_length; ++i) {
    char c = text[i];
    const int page = static_cast<unsigned char>(c) - 0xc3;
    if (page >= 0 && page < 3 && i + 1 < text.size()) c = unaccented[64 * page + (text[++i] & 0x3f)];
    if (c == '\xcc') {  // An accent stored after its letter, as macOS names files.
      ++i;
      continue;
    }
    if (g_ascii_isalnum(c)) {
      out += static_cast<char>(c | 0x20);
    } else if (!out.empty() && out.back() != '-') {
      out += '-';
    }
  }
  if (out.ends_with('-')) out.pop_back();
  return out;
}

}  // namespace scarp
