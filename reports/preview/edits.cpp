#include "scarp/reports/preview/edits.hpp"

#include <fmt/core.h>
#include <glib.h>

#include <algorithm>

#include "scarp/core/toml.hpp"
#include "scarp/gen/catalogue.hpp"
#include "scarp/gen/filter_list.hpp"
#include "scarp/reports/preview/source.hpp"

namespace scarp::preview {
namespace {

std::vector<std::string> links_of(const State& state) {
  std::vector<std::string> keys = {"camera", "view.latitude", "view.longitude"};
  keys.insert(keys.end(), state.links.begin(), state.links.end());
  return keys;
}

/// PROJ opens the files that a coordinate system names, and those never become paths of scarp's.
void refuse_files_of_proj(const Value& value) {
  constexpr const char* names_a_file =
      R"((init|grids|file|model)\s*=|(_grids"|parameterfile|geoidmodel)\W|^\s*\{)";
  const Value holder = Value::Table{{"value", value}};
  for (const std::string& key : leaf_keys(holder, true)) {
    const Value* leaf = holder.find(key);
    const auto* text = leaf ? leaf->as<std::string>() : nullptr;
    if (text && g_regex_match_simple(names_a_file, text->c_str(), G_REGEX_CASELESS, {}) != 0)
      refuse(value.origin.prefix() +
             "this is not valid TOML, or is a coordinate system that may name a file");
  }
}

/// A list may be written as its one table, and a filter as its bare name. To set a part of one takes the long
/// way.
void spell_out_lists(Value& settings, const std::string& key) {
  for (std::size_t dot = key.find('.'); dot != std::string::npos; dot = key.find('.', dot + 1)) {
    const std::string name = key.substr(0, dot);
    const Value* given = settings.find(name);
    if (!given || !g_ascii_isdigit(key[dot + 1]) || (given->as<Value::Table>() && given->find("1"))) continue;
    Value::Array list = listed_filters(*given);
    for (Value& entry : list) {
      if (entry.as<std::string>()) entry = Value::Table{{"kind", entry}};
    }
    settings.set(name, std::move(list));
  }
}

void put(Value& settings, const std::string& key, const Value* value) {
  spell_out_lists(settings, key);
  if (value) return settings.set(key, *value);
  settings.erase(key);
}

/// So that another algorithm can be tried without first clearing this one's keys.
Value without_foreign_keys(Value settings) {
  const Value* name = settings.find("terrain.algorithm");
  const AlgorithmInfo* chosen = name ? find_algorithm(to_display_text(*name)) : nullptr;
  if (!chosen) return settings;
  for (const AlgorithmInfo& other : algorithm_catalogue()) {
    for (const ParameterInfo& parameter : other.parameters) {
      if (!chosen->takes(parameter.name)) settings.erase("terrain." + parameter.name);
    }
  }
  return settings;
}

}  // namespace

Value edited(Value settings, const std::vector<Edit>& edits) {
  for (const auto& [key, text] : edits) {
    const Value value =
        parse_flag_value(text.value_or(""), {.source = key, .folder = settings.origin.folder});
    refuse_files_of_proj(value);
    put(settings, key, text ? &value : nullptr);
  }
  return without_foreign_keys(std::move(settings));
}

Value linked(Value second, const Value& first, const State& state) {
  for (const std::string& key : links_of(state)) {
    Value spelt = first;
    spell_out_lists(spelt, key);
    put(second, key, spelt.find(key));
  }
  return without_foreign_keys(std::move(second));
}

Value linked_decisions(const Scene& first, const Value& found, const Scene& second, const State& state) {
  const Value decided = write_scene(with_settings(first, found));
  Value open = second.automatic.as_read;
  open.merge(first.automatic.as_read);
  if (first.automatic.viewpoint) open.merge(found);
  Value shared;
  for (const std::string& key : leaf_keys(open)) {
    const auto covers = [&](const std::string& link) { return key == link || key.starts_with(link + "."); };
    if (decided.find(key) && std::ranges::any_of(links_of(state), covers))
      shared.set(key, *decided.find(key));
  }
  return shared;
}

}  // namespace scarp::preview
