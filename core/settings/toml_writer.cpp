// toml++ has a writer, but it sorts keys and prints 0.8 as 0.80000000000000004.
#include <fmt/core.h>
#include <glib.h>
#include <toml++/toml.h>

#include <algorithm>
#include <memory>
#include <span>
#include <sstream>

#include "scarp/core/paths.hpp"
#include "scarp/core/toml.hpp"

namespace scarp {
namespace {

namespace fs = std::filesystem;

std::string quoted_ascii(const std::string& text) {
  std::ostringstream out;
  out << toml::toml_formatter(toml::value<std::string>(text), toml::format_flags::none);
  return out.str();
}

std::string key_text(const std::string& key) {
  const auto is_bare = [](unsigned char c) { return std::isalnum(c) != 0 || c == '-' || c == '_'; };
  return !key.empty() && std::ranges::all_of(key, is_bare) ? key : quoted_ascii(key);
}

/// TOML holds only UTF-8, and a file's name may be any bytes. Such a name is escaped as in a URL.
std::string path_text(const std::string& name) {
  if (g_utf8_validate(name.c_str(), -1, nullptr) != 0) return quoted_ascii(name);
  const std::unique_ptr<char, decltype(&g_free)> escaped(g_uri_escape_string(name.c_str(), "/", 0), g_free);
  return "{ escaped = " + quoted_ascii(escaped.get()) + " }";
}

std::string inline_text(const Value& value, const fs::path& folder) {
  if (const auto* on = value.as<bool>()) return *on ? "true" : "false";
  if (const auto* whole = value.as<std::int64_t>()) return std::to_string(*whole);
  if (const auto* number = value.as<double>()) return fmt::format("{}", *number);
  if (const auto* text = value.as<std::string>()) return quoted_ascii(*text);
  if (const auto* path = value.as<fs::path>()) {
    return path_text((folder.empty() ? unmarked(*path) : route_to(*path, folder)).string());
  }
  std::string items;
  const auto append = [&](const std::string& item) { items += (items.empty() ? "" : ", ") + item; };
  if (const auto* array = value.as<Value::Array>()) {
    for (const Value& element : *array) append(inline_text(element, folder));
    return "[" + items + "]";
  }
  for (const auto& [key, child] : *value.as<Value::Table>()) {
    append(key_text(key) + " = " + inline_text(child, folder));
  }
  return "{ " + items + " }";
}

/// Whether it is written under headers: a table, or a list of tables that is too long for a line.
bool has_headers(const Value& value, const fs::path& folder) {
  constexpr std::size_t longest_line = 100;
  const auto is_table = [](const Value& one) { return one.as<Value::Table>() != nullptr; };
  const auto* list = value.as<Value::Array>();
  return is_table(value) ||
         (list && std::ranges::all_of(*list, is_table) && inline_text(value, folder).size() > longest_line);
}

void write_table(const Value::Table& table, const std::string& path, const fs::path& folder,
                 std::string& out) {
  std::vector<const Value::Entry*> later;
  for (const Value::Entry& entry : table) {
    if (has_headers(entry.value, folder)) {
      later.push_back(&entry);
    } else {
      out += key_text(entry.key) + " = " + inline_text(entry.value, folder) + "\n";
    }
  }
  for (const Value::Entry* entry : later) {
    const std::string name = path + key_text(entry->key);
    const auto* list = entry->value.as<Value::Array>();
    for (const Value& inner : list ? std::span(*list) : std::span(&entry->value, 1)) {
      out += fmt::format("{}[{}]\n", out.empty() ? "" : "\n", list ? "[" + name + "]" : name);
      write_table(*inner.as<Value::Table>(), name + ".", folder, out);
    }
  }
}

}  // namespace

std::string to_toml(const Value& table, const fs::path& folder) {
  std::string out;
  write_table(std::get<Value::Table>(table.data()), "", folder, out);
  return out;
}

std::string to_inline_toml(const Value& value) { return inline_text(value, {}); }

std::string to_display_text(const Value& value) {
  if (const auto* text = value.as<std::string>()) return *text;
  if (const auto* path = value.as<fs::path>()) return path->filename().string();
  return to_inline_toml(value);
}

}  // namespace scarp
