#include "scarp/reports/pages/rich_text.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "scarp/core/drawing/output.hpp"
#include "scarp/reports/escape.hpp"
#include "scarp/reports/pages/templates.hpp"

namespace scarp {
namespace {

using Kind = TextSpan::Kind;

/// Code with no control character but its tabs and line ends. `escape` is given the text between those.
std::string kept_lines(std::string_view code, std::string (*escape)(std::string_view)) {
  std::string out;
  while (!code.empty()) {
    const auto stop = std::ranges::find_if(code, [](unsigned char c) { return c < ' '; });
    out += escape({code.begin(), stop});
    if (stop == code.end()) break;
    out += *stop == '\n' ? kept_newline : *stop == '\t' ? '\t' : ' ';
    code = {stop + 1, code.end()};
  }
  return out;
}

std::string html_of(const TextSpan& span) {
  if (span.kind == Kind::formula) return span.text;
  return span.kind == Kind::words ? escape_xml(span.text)
                                  : "<code>" + kept_lines(span.text, escape_xml) + "</code>";
}

std::string markdown_of(const TextSpan& span) {
  if (span.kind == Kind::words) return (span.text.starts_with(' ') ? " " : "") + escape_markdown(span.text);
  // Python-Markdown takes a <math> at the start of a line for a block of its own.
  if (span.kind == Kind::formula) return "<span>" + span.text + "</span>";
  const std::string code = kept_lines(span.text, [](std::string_view text) { return std::string(text); });
  std::string ticks =
      span.kind == Kind::code ? "`" : "```";  // More than any run inside, which so cannot close it.
  while (code.find(ticks) != std::string::npos) ticks += '`';
  if (span.kind == Kind::code)
    return fmt::format("{0}{1}{2}{1}{0}", ticks, ticks.size() > 1 ? " " : "", code);
  // Docs tools run the fences of some names, so only those that they just colour are passed on.
  constexpr std::string_view languages[] = {"bash", "c",      "console", "cpp", "glsl", "hlsl", "javascript",
                                            "json", "python", "rust",    "sh",  "toml", "yaml"};
  return fmt::format("{0}{1}\n{2}{0}", ticks,
                     std::ranges::count(languages, span.language) > 0 ? span.language : "text", code);
}

}  // namespace

Value rich_text_fields(const RichText& text, const std::string& otherwise) {
  std::string html;
  std::string markdown;
  for (const TextSpan& span : text.empty() ? RichText{{otherwise}} : text) {
    html += html_of(span);
    markdown += markdown_of(span);
  }
  return Value::Table{{"html", html},
                      {"markdown", markdown},
                      {"is_listing", !text.empty() && text.front().kind == Kind::listing}};
}

}  // namespace scarp
