#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>
#include <sstream>

#include "scarp/core/error.hpp"
#include "scarp/core/files.hpp"
#include "scarp/core/paths.hpp"
#include "scarp/core/toml.hpp"

namespace scarp {
namespace {

constexpr std::uintmax_t max_document_bytes = 4 << 20;
// toml++ recurses once for each part of a dotted key, without a limit of its own.
constexpr int max_dots_in_a_key = 200;

Value convert(const toml::node& node, const Origin& origin, bool has_lines) {
  Origin here = origin;
  if (has_lines) here.line = static_cast<int>(node.source().begin.line);
  Value value;
  if (const auto* table = node.as_table()) {
    // toml++ sorts keys by name, but the order written decides the rows and columns of a study.
    std::vector<std::pair<const toml::key*, const toml::node*>> written;
    for (const auto& [key, child] : *table) written.emplace_back(&key, &child);
    std::ranges::sort(written,
                      [](auto a, auto b) { return a.first->source().begin < b.first->source().begin; });
    Value::Table entries;
    for (const auto& [key, child] : written) {
      entries.push_back({std::string(key->str()), convert(*child, origin, has_lines)});
    }
    value = std::move(entries);
  } else if (const auto* array = node.as_array()) {
    Value::Array elements;
    for (const toml::node& child : *array) elements.push_back(convert(child, origin, has_lines));
    value = std::move(elements);
  } else if (node.is_boolean()) {
    value = node.as_boolean()->get();
  } else if (node.is_integer()) {
    value = node.as_integer()->get();
  } else if (node.is_floating_point()) {
    value = node.as_floating_point()->get();
  } else if (node.is_string()) {
    value = node.as_string()->get();
  } else if (node.is_date_time()) {
    value = (std::ostringstream() << *node.as_date_time()).str();
  } else {
    refuse(here.prefix() + "no setting takes a date or a time alone; put it in quotes if it is text");
  }
  value.origin = std::move(here);
  return value;
}

void refuse_endless_keys(std::string_view text, const Origin& origin) {
  int dots = 0;
  for (const char letter : text) {
    if (letter == '\n' || letter == ',' || letter == '=') dots = 0;
    if (letter == '.' && ++dots > max_dots_in_a_key) {
      refuse(fmt::format("{}a key has more than {} parts", origin.prefix(), max_dots_in_a_key));
    }
  }
}

}  // namespace

Value parse_toml(std::string_view text, const Origin& origin) {
  refuse_endless_keys(text, origin);
  try {
    return convert(toml::parse(text), origin, true);
  } catch (const toml::parse_error& error) {
    Origin at = origin;
    at.line = static_cast<int>(error.source().begin.line);
    refuse(fmt::format("{}not valid TOML at column {}: {}", at.prefix(), error.source().begin.column,
                       error.description()));
  }
}

Value load_toml(const std::filesystem::path& file) {
  // A "./" that was typed on the command line is no mark.
  const std::filesystem::path whole = file.is_absolute() ? file : std::filesystem::absolute(unmarked(file));
  return parse_toml(read_text(file, max_document_bytes),
                    {.source = unmarked(file).string(), .folder = whole.parent_path()});
}

Value parse_flag_value(std::string_view text, const Origin& origin) {
  refuse_endless_keys(text, origin);
  Value value = std::string(text);
  value.origin = origin;
  // Outside brackets or quotes a '#' is part of the text, not a comment.
  if (text.find('#') < text.find_first_of("[{\"'")) return value;
  // People leave out the zero of ".5"; TOML does not allow that.
  const std::string literal = text.starts_with('.') ? "0" + std::string(text) : std::string(text);
  try {
    const toml::table document = toml::parse("value = " + literal);
    const toml::node& node = *document.get("value");
    const bool is_text = document.size() > 1 || node.is_date() || node.is_time() || node.is_date_time() ||
                         text.starts_with("0x");  // "0x100" is a size, if a bad one.
    return is_text ? value : convert(node, origin, false);
  } catch (const toml::parse_error&) {
    return value;
  }
}

void apply_assignment(Value& settings, std::string_view assignment) {
  const auto trimmed = [](std::string_view text) {
    while (text.starts_with(' ')) text.remove_prefix(1);
    while (text.ends_with(' ')) text.remove_suffix(1);
    return text;
  };
  const std::size_t equals = assignment.find('=');
  if (equals == std::string_view::npos || equals == 0) {
    refuse(fmt::format("--set takes KEY=VALUE, as in sun.elevation=10, not '{}'", assignment));
  }
  settings.set(trimmed(assignment.substr(0, equals)),
               parse_flag_value(trimmed(assignment.substr(equals + 1)), {.source = "--set"}));
}

void check_format_version(const Value& document) { format_version_of(document); }

int format_version_of(const Value& document) {
  const Value* version = document.find("version");
  if (!version) return format_version;
  for (int known = 1; known <= format_version; ++known) {
    if (*version == Value(known) || *version == Value(static_cast<double>(known))) return known;
  }
  const auto* number = version->as<std::int64_t>();
  if (number && *number > format_version) {
    refuse(fmt::format("{}format version {} is newer than this scarp, which reads version {}; upgrade scarp",
                       version->origin.prefix(), *number, format_version));
  }
  refuse(fmt::format("{}version = {} is not a format version; write version = {}", version->origin.prefix(),
                     to_inline_toml(*version), format_version));
}

}  // namespace scarp
