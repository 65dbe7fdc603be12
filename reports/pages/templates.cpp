#include "scarp/reports/pages/templates.hpp"

#include <algorithm>
#include <kainjow/mustache.hpp>

#include "scarp/core/drawing/output.hpp"
#include "scarp/core/toml.hpp"
#include "scarp/reports/embedded.hpp"
#include "scarp/reports/escape.hpp"

namespace scarp {
namespace {

namespace mustache = kainjow::mustache;

mustache::data to_data(const Value& value) {
  if (const auto* table = value.as<Value::Table>()) {
    mustache::object object;
    for (const auto& [key, field] : *table) object.emplace(key, to_data(field));
    return object;
  }
  if (const auto* array = value.as<Value::Array>()) {
    mustache::list list;
    for (const Value& element : *array) list.push_back(to_data(element));
    return list;
  }
  if (const auto* on = value.as<bool>()) return *on;
  const std::string text = to_display_text(value);
  return text.empty() ? mustache::data(false) : mustache::data(text);
}

}  // namespace

std::string fill_template(std::string_view name, const Value& fields) {
  mustache::data data = to_data(fields);
  for (const EmbeddedFile& file : embedded_files()) {
    data.set(std::string(file.name), mustache::partial([file] { return std::string(file.text); }));
  }
  mustache::mustache page{std::string(embedded_text(name))};
  const bool is_markdown = name.ends_with(".md");
  page.set_custom_escape(is_markdown ? escape_markdown : escape_xml);
  const std::string text = page.render(data);
  if (!page.is_valid()) fail("the template " + std::string(name) + " is faulty: " + page.error_message());
  // Each section that is skipped leaves its line behind.
  std::string tidy;
  for (const char letter : text) {
    if (letter != '\n' || !tidy.ends_with(is_markdown ? "\n\n" : "\n")) tidy += letter;
  }
  std::ranges::replace(tidy, kept_newline, '\n');
  return tidy;
}

}  // namespace scarp
