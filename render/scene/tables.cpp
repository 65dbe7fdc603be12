#include "scarp/render/scene/tables.hpp"

#include <fmt/core.h>

#include "scarp/render/scene/mark_lists.hpp"

namespace scarp {

std::vector<BoundTable> tables_of(Scene& scene) {
  return {{"view", parameters_of(scene.view)},       {"camera", parameters_of(scene.camera)},
          {"sun", parameters_of(scene.sun)},         {"sky", parameters_of(scene.sky)},
          {"surface", parameters_of(scene.surface)}, {"water", parameters_of(scene.water)},
          {"forest", parameters_of(scene.forest)},   {"ice", parameters_of(scene.ice)},
          {"clouds", parameters_of(scene.clouds)},   {"mist", parameters_of(scene.mist)},
          {"drape", parameters_of(scene.drape)},     {"wireframe", parameters_of(scene.wireframe)},
          {"legend", parameters_of(scene.legend)},   {"image", parameters_of(scene.image)}};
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
  std::vector<std::string> names = {"version", "terrain", "animate", "overlay", "label"};
  for (const auto& [name, parameters] : tables_of(scene)) {
    names.push_back(name);
    if (const Value* table = settings.find(name)) read(parameters, *table, name, {});
  }
  read(Parameters(), settings, "", names);
  if (!problems.empty()) refuse(problems);
  read_mark_lists(settings, scene);
}

std::string origin_of(const Value& settings, std::string_view key) {
  const Value* given = settings.find(key);
  return (given ? given->origin : settings.origin).prefix();
}

std::vector<SceneTable> describe_scene(const Scene& scene) {
  std::vector<SceneTable> tables;
  Scene copy = scene;
  for (const auto& [name, parameters] : tables_of(copy)) tables.push_back({name, parameters.describe()});
  OverlaySettings overlay;
  LabelSettings label;
  CoverLayer layer;
  tables.push_back({"surface.layer", parameters_of(layer).describe()});
  tables.push_back({"overlay", parameters_of(overlay).describe()});
  tables.push_back({"label", parameters_of(label).describe()});
  return tables;
}

}  // namespace scarp
