#include "scarp/render/scene/tables.hpp"

#include <fmt/core.h>

#include "scarp/core/names.hpp"
#include "scarp/render/marks/mark.hpp"
#include "scarp/render/media/cloud_layer.hpp"
#include "scarp/render/scene/upgrade.hpp"

namespace scarp {
namespace {

template <class... Entries>
void bind_added_tables(Scene& scene, std::vector<BoundTable>& tables) {
  const auto bind = [&](const auto& entry) {
    if (const std::optional<AddedTable>& table = entry.keys.table)
      tables.push_back({table->name, table->bind(scene.added[table->name])});
  };
  (std::ranges::for_each(registry<Entries>(), bind), ...);
}

bool lists(const KeyUse& use, const std::string& key) {
  return std::ranges::any_of(
      use.keys, [&](const std::string& name) { return key == name || key.starts_with(name + "."); });
}

/// Asks the plugins why a key does nothing. Each answer is empty if it acts.
struct IdleKeySearch {
  const Scene& scene;
  SceneFacts facts = facts_of(scene);

  KeyUses uses_of(const PluginKeys& plugin) const {
    KeyUses uses = plugin.uses(scene, facts);
    if (plugin.table) uses.push_back(reads({plugin.table->name}));
    return uses;
  }

  std::string under(const PluginKeys& plugin, const std::string& key) const {
    for (const KeyUse& use : uses_of(plugin)) {
      if (lists(use, key) && !use.idle_because.empty()) return use.idle_because;
    }
    return "";
  }

  /// For plugins of which the key `choice` picks one.
  template <class Entry>
  std::string under_chosen(const Entry& chosen, const char* choice, const std::string& key) const {
    std::vector<std::string> readers;
    for (const Entry& entry : registry<Entry>()) {
      if (std::ranges::any_of(uses_of(entry.keys),
                              [&](const KeyUse& use) { return use.is_claim && lists(use, key); }))
        readers.push_back(entry.name);
    }
    if (readers.empty() || std::ranges::count(readers, chosen.name) > 0) return under(chosen.keys, key);
    return fmt::format("it is for {} = {}, and this is {}", choice, list_alternatives(readers), chosen.name);
  }

  std::string reason(const std::string& key) const {
    std::vector reasons = {under_chosen(view_entry(scene.view.kind), "view.kind", key),
                           under_chosen(style_entry(scene.surface.style), "surface.style", key),
                           under_chosen(cloud_entry(scene.clouds.kind), "clouds.kind", key),
                           under({key_uses_within_tables}, key)};
    for (const MarkEntry& mark : registry<MarkEntry>()) reasons.push_back(under(mark.keys, key));
    for (const TreeEntry& tree : registry<TreeEntry>()) reasons.push_back(under(tree.keys, key));
    std::erase(reasons, "");
    return reasons.empty() ? "" : reasons.front();
  }
};

std::vector<std::string> dotted_keys(const Scene& scene) {
  std::vector<std::string> keys;
  for (const SceneTable& table : describe_scene(scene)) {
    for (const ParameterInfo& parameter : table.parameters) keys.push_back(table.name + "." + parameter.name);
  }
  return keys;
}

}  // namespace

std::vector<BoundTable> tables_of(Scene& scene) {
  std::vector<BoundTable> tables = {{"view", parameters_of(scene.view)},
                                    {"camera", parameters_of(scene.camera)},
                                    {"sun", parameters_of(scene.sun)},
                                    {"sky", parameters_of(scene.sky)},
                                    {"surface", parameters_of(scene.surface)},
                                    {"water", parameters_of(scene.water)},
                                    {"forest", parameters_of(scene.forest)},
                                    {"ice", parameters_of(scene.ice)},
                                    {"clouds", parameters_of(scene.clouds)},
                                    {"mist", parameters_of(scene.mist)},
                                    {"wireframe", parameters_of(scene.wireframe)},
                                    {"legend", parameters_of(scene.legend)},
                                    {"image", parameters_of(scene.image)}};
  bind_added_tables<ViewEntry, StyleEntry, CloudEntry, TreeEntry, MarkEntry>(scene, tables);
  return tables;
}

void read_tables(const Value& settings, Scene& scene) {
  std::string problems;
  const auto read = [&](const Parameters& parameters, const Value& table, const std::string& name,
                        const std::vector<std::string>& other_keys) {
    try {
      parameters.read(table, name, other_keys);
    } catch (const Error& error) {
      problems += fmt::format("{}{}", problems.empty() ? "" : "\n", error.what());
    }
  };
  std::vector<std::string> names = {"version", "terrain", "animate", "drape", "contours", "overlay", "label"};
  const std::vector<BoundTable> tables = tables_of(scene);
  for (const BoundTable& bound : tables) {
    const bool is_addition = std::ranges::count(names, bound.name) > 0;
    if (!is_addition) names.push_back(bound.name);
    const Value* given = settings.find(bound.name);
    if (!given) continue;
    // Of the tables that share a name, the first reports the keys that none of them has.
    std::vector<std::string> others;
    Value table = is_addition ? Value() : *given;
    for (const BoundTable& part : tables) {
      for (const ParameterInfo& key :
           part.name == bound.name ? part.parameters.describe() : std::vector<ParameterInfo>()) {
        const Value* value = given->find(key.name);
        if (&part != &bound) {
          others.push_back(key.name);
        } else if (value && is_addition) {
          table.set(key.name, *value);
        } else if (!value && key.name == "show" && table.as<Value::Table>()) {
          table.set("show", true);  // To give such a table is to ask for what it shows.
        }
      }
    }
    read(bound.parameters, table, bound.name, others);
  }
  read(Parameters(), settings, "", names);
  if (!problems.empty()) refuse(problems);
  read_lists(settings, scene);
}

std::string origin_of(const Value& settings, std::string_view key) {
  const Value* given = settings.find(key);
  return (given ? given->origin : settings.origin).prefix();
}

std::vector<SceneTable> describe_scene(const Scene& scene) {
  std::vector<SceneTable> tables;
  Scene copy = scene;
  for (const auto& [name, parameters] : tables_of(copy)) {
    auto table = std::ranges::find(tables, name, &SceneTable::name);
    if (table == tables.end()) table = tables.insert(table, {name});
    std::ranges::move(parameters.describe(), std::back_inserter(table->parameters));
  }
  OverlaySettings overlay;
  LabelSettings label;
  CoverLayer layer;
  DrapeSettings drape;
  ContourSettings contours;
  tables.push_back({"drape", parameters_of(drape).describe()});
  tables.push_back({"contours", parameters_of(contours).describe()});
  tables.push_back({"surface.layer", parameters_of(layer).describe()});
  tables.push_back({"overlay", parameters_of(overlay).describe()});
  tables.push_back({"label", parameters_of(label).describe()});
  return tables;
}

Value::Table idle_reasons(const Scene& scene) {
  const IdleKeySearch search{scene};
  Value::Table reasons;
  for (const std::string& key : dotted_keys(scene)) {
    if (const std::string reason = search.reason(key); !reason.empty()) reasons.push_back({key, reason});
  }
  return reasons;
}

std::vector<std::string> idle_keys(const Value& settings, const Scene& scene) {
  const IdleKeySearch search{scene};
  std::vector<std::string> notes;
  const auto check = [&](const std::string& key, const Origin& origin) {
    if (const std::string reason = search.reason(key); !reason.empty())
      notes.push_back(fmt::format("{}{} does nothing here: {}.", origin.prefix(), key, reason));
  };
  const bool is_recipe = spells_out_every_key(settings);
  for (const std::string& key : dotted_keys(scene)) {
    const Value* given = settings.find(key);
    if (!given) given = settings.find(std::string(key).insert(key.rfind('.'), ".1"));
    if (given && (!is_recipe || given->origin.is_flag())) check(key, given->origin);
  }
  for (const Track& track : scene.animate) check(track.key, {});
  return notes;
}

}  // namespace scarp
