#include "scarp/reports/preview/controls.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "scarp/core/height_file.hpp"
#include "scarp/core/toml.hpp"
#include "scarp/gen/catalogue.hpp"
#include "scarp/render/scene/tables.hpp"

namespace scarp::preview {
namespace {

using Keys = std::vector<ParameterInfo>;

const char* widget_for(const Allowed& allowed) {
  if (allowed.text == takes::on_off().allowed.text) return "switch";
  if (allowed.text == takes::text().allowed.text) return "words";
  if (allowed.text == takes::colour().allowed.text) return "colour";
  if (!allowed.names.empty() && allowed.text == list_alternatives(allowed.names)) return "choice";
  if (allowed.bounds && allowed.text.starts_with("a whole number")) return "whole";
  return allowed.bounds && allowed.text.starts_with("a number") ? "number" : "text";
}

Keys terrain_keys(const Recipe& recipe) {
  Keys keys;
  const auto add = [&](const Keys& more) { keys.insert(keys.end(), more.begin(), more.end()); };
  Keys common = common_parameters();
  if (recipe.source() == TerrainSource::algorithm) {
    const AlgorithmInfo& info = algorithm_info(recipe.algorithm());
    keys.push_back({"algorithm", info.summary, takes::name_index(algorithm_names()).allowed});
    add(info.parameters);
  } else {
    HeightFileOptions options;
    HeightWindow window;
    std::optional<bool> tile;
    Parameters parameters = parameters_of(window);
    options.declare(parameters);
    declare_tile(parameters, tile);
    add(parameters.describe());
    // Those from here on are about the finished terrain.
    common.erase(common.begin(), std::ranges::find(common, "sea-level", &ParameterInfo::name));
  }
  add(common);
  return keys;
}

/// Every key of the scene by its dotted name, with those of each table in a list.
Keys all_keys(Scene scene, const Value& resolved) {
  Keys keys;
  const auto add = [&](const std::string& table, const Keys& parameters) {
    for (const ParameterInfo& parameter : parameters)
      keys.emplace_back(parameter).name = fmt::format("{}.{}", table, parameter.name);
  };
  const auto entries_of = [&](const std::string& list) {
    std::vector<std::string> names;
    while (resolved.find(fmt::format("{}.{}", list, names.size() + 1)))
      names.push_back(fmt::format("{}.{}", list, names.size() + 1));
    return names;
  };
  add("terrain", terrain_keys(scene.terrain));
  for (const std::string& entry : entries_of("terrain.filters")) {
    const std::string kind = to_display_text(*resolved.find(entry + ".kind"));
    add(entry, std::ranges::find(filter_catalogue(), kind, &FilterInfo::name)->parameters);
  }
  const std::vector<BoundTable> single = tables_of(scene);
  for (const auto& [name, parameters] : describe_scene(scene)) {
    const std::vector<std::string> entries = entries_of(name);
    if (entries.empty() && std::ranges::count(single, name, &BoundTable::name) > 0) {
      add(name, parameters);
    } else if (std::ranges::count(keys, name, &ParameterInfo::name) == 0) {
      std::vector<std::string> names;
      for (const ParameterInfo& parameter : parameters) names.push_back(parameter.name);
      keys.push_back({name,
                      fmt::format("Each table's keys are among {}.", list_alternatives(names)),
                      {"a list of tables: [{ key = value, … }]"}});
    }
    for (const std::string& entry : entries) add(entry, parameters);
  }
  return keys;
}

}  // namespace

std::string typed_text(const Value& value) {
  const auto* text = value.as<std::string>();
  const bool is_bare = text && !text->empty() && text->find_first_of("\n\r") == std::string::npos &&
                       !text->starts_with(' ') && !text->ends_with(' ') &&
                       parse_flag_value(*text, {}) == value;
  return is_bare ? *text : to_inline_toml(value);
}

Value::Array controls_of(const Value& settings, const Scene& scene) {
  Value resolved = scene.automatic.as_read;
  resolved.merge(write_scene(scene));
  const Keys keys = all_keys(scene, resolved);
  const Value::Table reasons = idle_reasons(scene);
  Value::Array controls;
  for (const auto& [key, help, allowed, usual] : keys) {
    if (key == "image.frames") continue;
    const std::string widget = widget_for(allowed);
    Value control = Value::Table{{"key", key},
                                 {"help", help},
                                 {"takes", allowed.text},
                                 {"widget", widget},
                                 {"names", Value::Array(allowed.names.begin(), allowed.names.end())}};
    if (allowed.bounds) control.set("bounds", Value::Array{allowed.bounds->min, allowed.bounds->max});
    if (key.starts_with("terrain.filters."))
      control.set("kind", *resolved.find(key.substr(0, key.rfind('.')) + ".kind"));
    const Value* given = settings.find(key);
    if (const Value* value = given ? given : resolved.find(key))
      control.set("value", widget == "words" ? to_display_text(*value) : typed_text(*value));
    if (const auto idle = std::ranges::find(reasons, key, &Value::Entry::key); idle != reasons.end())
      control.set("idle", idle->value);
    controls.push_back(std::move(control));
  }
  return controls;
}

}  // namespace scarp::preview
