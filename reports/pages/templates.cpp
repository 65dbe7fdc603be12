// No Mustache library is in both Debian and conda-forge, so this reads the part of the language that the
// templates use: variables, sections, inverted sections, partials and comments.
#include "scarp/reports/pages/templates.hpp"

#include <algorithm>
#include <ranges>
#include <span>

#include "scarp/core/drawing/output.hpp"
#include "scarp/core/toml.hpp"
#include "scarp/reports/embedded.hpp"
#include "scarp/reports/escape.hpp"

namespace scarp {
namespace {

class TemplateFiller {
 public:
  TemplateFiller(const Value& fields, bool is_markdown) : scopes_{&fields}, is_markdown_(is_markdown) {}

  /// Fills `text` up to its end or the close of its section, and gives what follows.
  std::string_view fill(std::string_view text, bool is_shown = true) {
    while (true) {
      const std::size_t open = text.find("{{");
      if (is_shown) write(text.substr(0, open));
      if (open == std::string_view::npos) return {};
      const char sigil = text.at(open + 2);
      const std::size_t close = text.find("}}", open);
      if (close == std::string_view::npos) fail("a template has a tag that does not end");
      const std::size_t start =
          open + (std::string_view("#^/>!{").find(sigil) == std::string_view::npos ? 2 : 3);
      const std::string_view name = text.substr(start, close - start);
      text.remove_prefix(close + (sigil == '{' ? 3 : 2));
      if (sigil == '/') return text;
      if (sigil == '#' || sigil == '^') {
        text = is_shown ? fill_section(text, field(name), sigil == '^') : fill(text, false);
      } else if (is_shown && sigil == '>') {
        fill(embedded_text(name));
      } else if (is_shown && sigil != '!' && is_true(field(name))) {
        const std::string words = to_display_text(field(name));
        write(sigil == '{' ? words : is_markdown_ ? escape_markdown(words) : escape_xml(words));
      }
    }
  }

  std::string page() && {
    std::ranges::replace(page_, kept_newline, '\n');
    return std::move(page_);
  }

 private:
  static bool is_true(const Value& value) {
    if (const auto* on = value.as<bool>()) return *on;
    if (const auto* list = value.as<Value::Array>()) return !list->empty();
    return value.as<Value::Table>() || !to_display_text(value).empty();
  }

  const Value& field(std::string_view name) const {
    static const Value missing = false;
    if (name == ".") return *scopes_.back();
    for (const Value* scope : std::views::reverse(scopes_)) {
      if (const Value* found = scope->find(name)) return *found;
    }
    return missing;
  }

  std::string_view fill_section(std::string_view text, const Value& value, bool is_inverted) {
    if (is_inverted || !is_true(value)) return fill(text, is_inverted && !is_true(value));
    const auto* list = value.as<Value::Array>();
    std::string_view rest;
    for (const Value& item : list ? std::span(*list) : std::span(&value, 1)) {
      scopes_.push_back(&item);
      rest = fill(text);
      scopes_.pop_back();
    }
    return rest;
  }

  /// Without the line that each skipped section leaves behind.
  void write(std::string_view text) {
    for (const char letter : text) {
      if (letter != '\n' || !page_.ends_with(is_markdown_ ? "\n\n" : "\n")) page_ += letter;
    }
  }

  std::vector<const Value*> scopes_;
  bool is_markdown_;
  std::string page_;
};

}  // namespace

std::string fill_template(std::string_view name, const Value& fields) {
  TemplateFiller filler(fields, name.ends_with(".md"));
  filler.fill(embedded_text(name));
  return std::move(filler).page();
}

}  // namespace scarp
