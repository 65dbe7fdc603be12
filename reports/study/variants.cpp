#include "scarp/reports/study/variants.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "scarp/core/height_file.hpp"
#include "scarp/gen/catalogue.hpp"
#include "scarp/render/scene.hpp"
#include "scarp/reports/study/file_names.hpp"

namespace scarp {
namespace {

constexpr const char* vary_example = R"({ "terrain.hurst" = [0.6, 0.9] })";

/// Two ways to say one thing, of which a scene takes one.
constexpr std::pair<const char*, const char*> rival_keys[] = {{"water.level", "water.coverage"},
                                                              {"terrain.hurst", "terrain.roughness"}};

bool lists(const std::vector<ParameterInfo>& parameters, std::string_view key) {
  return std::ranges::find(parameters, key, &ParameterInfo::name) != parameters.end();
}

bool file_takes(std::string_view key) {
  HeightFileOptions options;
  return key == "file" || key == "filters" || lists(parameters_of(options).describe(), key);
}

bool algorithm_takes(const AlgorithmInfo& algorithm, std::string_view key) {
  static const std::vector<ParameterInfo> common = common_parameters();
  return key == "algorithm" || lists(common, key) || algorithm.takes(key);
}

/// A key that no source takes stays, so that the scene is refused for it.
void shed_foreign_keys(Value& settings, const Value& layer) {
  const Value* inherited = settings.find("terrain");
  const Value* chosen = layer.find("terrain.algorithm");
  const auto* name = chosen ? chosen->as<std::string>() : nullptr;
  const AlgorithmInfo* algorithm = name ? find_algorithm(*name) : nullptr;
  if (!inherited || !inherited->as<Value::Table>() || !(algorithm || layer.find("terrain.file"))) return;

  const Value::Table entries = *inherited->as<Value::Table>();
  for (const Value::Entry& entry : entries) {
    if (algorithm ? algorithm_takes(*algorithm, entry.key) : file_takes(entry.key)) continue;
    const auto takes_it = [&](const AlgorithmInfo& other) { return algorithm_takes(other, entry.key); };
    if (file_takes(entry.key) || std::ranges::any_of(algorithm_catalogue(), takes_it)) {
      settings.erase("terrain." + entry.key);
    }
  }
}

Value::Array every_algorithm(const Origin& origin) {
  Value::Array names;
  for (const AlgorithmInfo& info : algorithm_catalogue()) {
    if (!info.needs_file()) names.emplace_back(info.name).origin = origin;
  }
  return names;
}

std::optional<std::vector<VariedKey>> decode_axes(const Value& table) {
  if (!table.as<Value::Table>()) return std::nullopt;
  std::vector<VariedKey> axes;
  for (auto& [key, values] : leaves(table)) {
    if (key.ends_with(".algorithm") && values == Value("all")) values = every_algorithm(values.origin);
    const auto* list = values.as<Value::Array>();
    if (!list || list->empty()) {
      refuse(fmt::format("{}vary needs a list of values for '{}', as in {}", values.origin.prefix(), key,
                         vary_example));
    }
    if (!axes.empty() && axes.front().key == key) {
      refuse(fmt::format("{}vary names '{}' twice", values.origin.prefix(), key));
    }
    axes.push_back({key, *list});
  }
  if (axes.empty() || axes.size() > 2) return std::nullopt;
  return axes;
}

bool has_unreadable_file(const Value& settings) {
  const auto is_missing = [](const NamedFile& named) {
    std::error_code unreachable;
    return !std::filesystem::exists(named.file, unreachable);
  };
  if (std::ranges::any_of(named_files(settings), is_missing)) return true;
  const Value* table = settings.find("terrain");
  if (!table || !table->find("file")) return false;
  const Recipe recipe(*table);
  try {
    recipe.domain();
  } catch (const Error&) {
    return true;
  }
  return false;
}

/// What can be checked of a scene while its files cannot be read.
Value without_files(Value settings) {
  for (const NamedFile& named : named_files(settings))
    settings.erase(named.key.substr(0, named.key.find('.')));
  settings.erase("animate");
  return stand_in_terrain(std::move(settings));
}

}  // namespace

Codec<std::vector<VariedKey>> axes_codec() {
  return {{fmt::format("one or two scene keys, each with a list of values: {}", vary_example)},
          decode_axes,
          [](const std::vector<VariedKey>& axes) {
            Value table;
            for (const VariedKey& axis : axes) table.set(axis.key, axis.values);
            return table;
          }};
}

Value::Table leaves(const Value& table) {
  Value::Table found;
  for (const auto& [key, value] : *table.as<Value::Table>()) {
    if (!value.as<Value::Table>()) {
      found.push_back({key, value});
      continue;
    }
    for (const Value::Entry& inner : leaves(value)) found.push_back({key + "." + inner.key, inner.value});
  }
  return found;
}

void lay_over(Value& settings, const Value& layer) {
  shed_foreign_keys(settings, layer);
  for (const auto& [one, other] : rival_keys) {
    if (layer.find(one)) settings.erase(other);
    if (layer.find(other)) settings.erase(one);
  }
  settings.merge(layer);
}

Value stand_in_terrain(Value settings) {
  settings.set("terrain", Value::Table{{"algorithm", "simplex"}});
  return settings;
}

std::vector<std::string> keys_unused_by_figures(const Value& settings) {
  std::vector<std::string> keys = {"image.layers"};
  const Value* animated = settings.find("animate");
  if (!animated || *animated == Value()) keys.emplace_back("image.frames");
  return keys;
}

CheckedScene check_scene(const Value& settings) {
  if (has_unreadable_file(settings)) {
    read_scene(without_files(settings));
    return {settings};
  }
  const Scene scene = read_scene(settings);
  CheckedScene checked{write_scene(scene), idle_keys(settings, scene)};
  for (const std::string& key : keys_unused_by_figures(settings)) {
    const Value* given = settings.find(key);
    if (!given || *given == Value(1) || *given == Value(Value::Array())) continue;
    checked.idle_keys.push_back(
        given->origin.prefix() + key +
        " does nothing here: a figure is one picture, with frames only from [animate].");
  }
  return checked;
}

}  // namespace scarp
