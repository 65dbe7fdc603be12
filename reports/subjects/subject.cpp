#include "scarp/reports/subjects/subject.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "scarp/core/files.hpp"
#include "scarp/core/paths.hpp"
#include "scarp/core/toml.hpp"
#include "scarp/gen/catalogue.hpp"
#include "scarp/gen/measure/experiments.hpp"
#include "scarp/render/scene.hpp"
#include "scarp/reports/subjects/stored_surfaces.hpp"

namespace scarp {
namespace {

namespace fs = std::filesystem;

constexpr RecipeDefaults usual_sizes{.plane_side = 257, .sphere_width = 512};
constexpr int scene_seeds = crease_batches;  // A scene is often large, and slow to make.

const AlgorithmInfo& algorithm_of(const Value& terrain) {
  return algorithm_info(to_display_text(*terrain.find("algorithm")));
}

Subject generated_subject(const std::string& name, SubjectKind kind, Value table,
                          const SubjectOptions& options) {
  const AlgorithmInfo& info = algorithm_of(table);
  for (const auto& [key, value] : *options.parameters.as<Value::Table>()) {
    if (info.takes(key) ? !(kind == SubjectKind::rules && key == "rules") : key == "filters" || key == "seed")
      table.set(key, value);
  }
  if (options.size) table.set("size", terrain_size_codec().encode(*options.size));
  if (info.takes("domain") && (options.reading.domain || !table.find("domain")))
    table.set("domain", domain_codec().encode(options.reading.domain.value_or(Domain::plane)));
  const Recipe recipe(table, usual_sizes);
  if (options.reading.domain && *options.reading.domain != recipe.domain())
    refuse(fmt::format("{} cannot make a {}", name,
                       to_display_text(domain_codec().encode(*options.reading.domain))));
  table.set("size", *recipe.resolved().find("size"));
  Ensemble ensemble = ensemble_of(
      table, options.seeds.value_or(kind == SubjectKind::scene ? scene_seeds : options.usual_seeds));
  ensemble.name = name;
  return {.name = name, .kind = kind, .terrain = table, .ensemble = ensemble, .domain = recipe.domain()};
}

}  // namespace

Subject scene_subject(const std::string& name, const Recipe& recipe, const SubjectOptions& options) {
  if (recipe.source() == TerrainSource::algorithm)
    return generated_subject(name, SubjectKind::scene, recipe.resolved(), options);
  return {.name = name,
          .kind = SubjectKind::scene,
          .terrain = recipe.resolved(),
          .ensemble = {name, recipe.size(), 1, [=](int /*index*/) { return recipe.generate(); }},
          .domain = recipe.domain()};
}

Value Subject::recipe(int index) const {
  Value table = terrain;
  if (is_generated()) return with_later_seed(table, index);
  if (kind == SubjectKind::folder) table.set("file", marked_path({}, files.at(index)));
  if (kind == SubjectKind::stack) table.set("band", index + 1);
  return table;
}

Value Subject::parameters() const {
  Value table = is_generated() ? Recipe(terrain).resolved() : terrain;
  for (const char* key : {"algorithm", "file", "seed", "size"}) table.erase(key);
  if (kind == SubjectKind::stack) table.erase("band");
  return table;
}

Subject read_subject(const std::string& name, const SubjectOptions& options) {
  if (const auto given = options.arrays.find(name); given != options.arrays.end())
    return arrays_subject(name, given->second, options.seeds, options.reading);
  if (find_algorithm(name))
    return generated_subject(name, SubjectKind::algorithm, Value::Table{{"algorithm", name}}, options);
  std::error_code ignored;
  if (fs::is_directory(name, ignored)) return folder_subject(name, options.seeds, options.reading);
  if (extension_of(name) == ".toml") {
    if (const Value settings = load_toml(name); settings.find("terrain"))
      return scene_subject(name, read_scene(settings).terrain, options);
    return generated_subject(name, SubjectKind::rules,
                             Value::Table{{"algorithm", "scheme"}, {"rules", marked_path({}, name)}},
                             options);
  }
  if (!fs::exists(name, ignored)) refuse(unknown_name("algorithm, file or folder", name, algorithm_names()));
  return file_subject(name, options.seeds, options.reading);
}

void refuse_unused(const Value& parameters, const std::vector<const Subject*>& subjects,
                   std::vector<std::string> known) {
  for (const Subject* subject : subjects) {
    if (!subject->is_generated()) continue;
    known.insert(known.end(), {"filters", "seed"});
    for (const ParameterInfo& parameter : algorithm_of(subject->terrain).parameters) {
      if (subject->kind != SubjectKind::rules || parameter.name != "rules") known.push_back(parameter.name);
    }
  }
  std::ranges::sort(known);
  known.erase(std::unique(known.begin(), known.end()), known.end());
  for (const Value::Entry& entry : *parameters.as<Value::Table>()) {
    if (std::ranges::count(known, entry.key) == 0) refuse(unknown_name("parameter", entry.key, known));
  }
}

std::vector<std::string> reading_notes(const Subject& subject, std::optional<int> seeds) {
  std::vector<std::string> notes;
  if (const int count = subject.ensemble.count; seeds > count && !subject.is_generated())
    notes.push_back(fmt::format("{} holds only {} surface{}, so no more were measured.", subject.name, count,
                                count == 1 ? "" : "s"));
  if (!subject.skipped.empty()) {
    notes.push_back(fmt::format("Measured {} files in {}, and skipped {} such as {}.", subject.files.size(),
                                subject.name, subject.skipped.size(),
                                subject.skipped.front().filename().string()));
  }
  return notes;
}

}  // namespace scarp
