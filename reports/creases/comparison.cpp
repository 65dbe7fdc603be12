#include "scarp/reports/creases/comparison.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "scarp/core/files.hpp"
#include "scarp/core/paths.hpp"
#include "scarp/gen/catalogue.hpp"
#include "scarp/gen/measure/crease_search.hpp"
#include "scarp/gen/measure/exact_moments.hpp"
#include "scarp/gen/measure/experiments.hpp"
#include "scarp/reports/creases/labels.hpp"
#include "scarp/reports/creases/stored_surfaces.hpp"

namespace scarp {
namespace {

namespace fs = std::filesystem;

constexpr const char* floor_algorithm = "spectral";
constexpr const char* rules_algorithm = "scheme";

CreaseSubject algorithm_subject(const std::string& name, Size size, int seeds, double hurst,
                                const Value& parameters) {
  const AlgorithmInfo& info = algorithm_info(name);
  Value table = Value::Table{{"algorithm", name}, {"size", takes::size(0, 0, Unit::samples).encode(size)}};
  if (info.takes("hurst")) table.set("hurst", hurst);
  for (const Value::Entry& entry : *parameters.as<Value::Table>()) {
    if (info.takes(entry.key) || (entry.key == "filters" && name != floor_algorithm))
      table.set(entry.key, entry.value);
  }
  if (Recipe(table, {.domain = Domain::plane}).domain() != Domain::plane) {
    refuse(fmt::format("{} makes a sphere, and creases are measured on a plane", name));
  }
  if (info.takes("domain")) table.set("domain", "plane");
  return {.name = name, .terrain = table, .ensemble = ensemble_of(table, seeds)};
}

CreaseSubject subject_named(const std::string& name, const CreaseRequest& request) {
  const CreaseSettings& settings = request.settings;
  const int seeds = settings.seeds.value_or(seeds_at(request.quality));
  if (const auto given = request.arrays.find(name); given != request.arrays.end()) {
    if (request.method == CreaseMethod::exact)
      refuse(name + ": only a displacement scheme has exact creases, and these are heights");
    return arrays_subject(name, given->second, settings.seeds, request.reading);
  }
  if (find_algorithm(name))
    return algorithm_subject(name, settings.size, seeds, settings.hurst, request.parameters);
  std::error_code ignored;
  const bool is_folder = fs::is_directory(name, ignored);
  if (!is_folder && extension_of(name) == ".toml") {
    require_readable(name);
    Value parameters = request.parameters;
    parameters.set("rules", marked_path({}, name));
    CreaseSubject subject =
        algorithm_subject(rules_algorithm, settings.size, seeds, settings.hurst, parameters);
    subject.name = subject.ensemble.name = name;
    subject.kind = SubjectKind::rules;
    return subject;
  }
  if (!fs::exists(name, ignored)) refuse(unknown_name("algorithm, file or folder", name, algorithm_names()));
  if (request.method == CreaseMethod::exact) {
    refuse(name + ": only a displacement scheme has exact creases. Measure stored heights without --exact.");
  }
  return is_folder ? folder_subject(name, settings.seeds, request.reading)
                   : stack_subject(name, settings.seeds, request.reading);
}

void refuse_unused(const Value& parameters, const std::vector<CreaseSubject>& subjects) {
  std::vector<std::string> known = {"seeds", "hurst", "size", "scale"};
  for (const CreaseSubject& subject : subjects) {
    if (!subject.is_generated()) continue;
    known.emplace_back("filters");
    const bool has_rules = subject.kind == SubjectKind::rules;
    for (const ParameterInfo& parameter :
         algorithm_info(has_rules ? rules_algorithm : subject.name).parameters) {
      if (!has_rules || parameter.name != "rules") known.push_back(parameter.name);
    }
  }
  std::ranges::sort(known);
  known.erase(std::unique(known.begin(), known.end()), known.end());
  std::erase(known, "roughness");
  for (const Value::Entry& entry : *parameters.as<Value::Table>()) {
    if (std::ranges::count(known, entry.key) == 0) refuse(unknown_name("parameter", entry.key, known));
  }
}

/// The floor of that size and count, which is added if it is not there.
std::size_t floor_for(std::vector<CreaseSubject>& subjects, Size size, int count, double hurst) {
  for (std::size_t index = 0; index < subjects.size(); ++index) {
    const CreaseSubject& other = subjects[index];
    if (other.is_generated() && other.name == floor_algorithm && other.ensemble.size == size &&
        other.ensemble.count == count)
      return index;
  }
  subjects.push_back(algorithm_subject(floor_algorithm, size, count, hurst, {}));
  return subjects.size() - 1;
}

void add_floors(std::vector<CreaseSubject>& subjects, double hurst) {
  // The algorithms' floor comes first, so that it is the one that `find` gives.
  for (const bool generated : {true, false}) {
    // NOLINTNEXTLINE(modernize-loop-convert): the list grows.
    for (std::size_t index = 0; index < subjects.size(); ++index) {
      if (subjects[index].is_generated() != generated) continue;
      const std::size_t floor =
          floor_for(subjects, subjects[index].ensemble.size, subjects[index].ensemble.count, hurst);
      subjects[floor].floor = subjects[index].floor = floor;
    }
  }
}

/// A stationary surface has the same moments everywhere, which is what an index of 1 means.
Creasing stationary(Size size) {
  const Point middle{(size.width - 1) / 2.0, (size.height - 1) / 2.0};
  return {.crease = {1},
          .spike = {1},
          .crease_at = middle,
          .spike_at = middle,
          .map = Grid<float>(inside_border(size, crease_border), 1),
          .by_direction = std::vector<double>(crease_directions, 1),
          .unbroken = 1};
}

}  // namespace

void CreaseSettings::declare(Parameters& p) {
  p.add("seeds", seeds, takes::whole(crease_batches, 100'000),
        "How many surfaces of each. Unset, all of a folder or stack, and 256 (64 at draft quality, 1024 at "
        "print).");
  p.add("hurst", hurst, takes::number(0.01, 0.99),
        "The H of every algorithm that has one, and of the floor.");
  p.add("size", size, takes::size(min_crease_side, 4097, Unit::samples), "The raster of each algorithm.");
  p.add("scale", scale, takes::number(min_crease_scale, max_crease_scale, Unit::samples),
        "The σ of the smoothing. A larger one looks for broader creases.");
}

int seeds_at(Quality quality) { return 64 << (2 * static_cast<int>(quality)); }

Value CreaseSubject::recipe(int index) const {
  Value table = terrain;
  if (kind == SubjectKind::folder) {
    table.set("file", marked_path({}, files.at(index)));
  } else {
    table.set(kind == SubjectKind::stack ? "band" : "seed", index + 1);
  }
  return table;
}

Value CreaseSubject::parameters() const {
  Value table = is_generated() ? Recipe(terrain).resolved() : terrain;
  for (const char* key : {"algorithm", "file", "seed", "size"}) table.erase(key);
  if (kind == SubjectKind::stack) table.erase("band");
  return table;
}

std::vector<const CreaseSubject*> CreaseComparison::above(const CreaseSubject& floor) const {
  std::vector<const CreaseSubject*> found;
  for (const CreaseSubject& subject : subjects) {
    if (&subject != &floor && &floor_of(subject) == &floor) found.push_back(&subject);
  }
  return found;
}

const CreaseSubject* CreaseComparison::find(std::string_view name) const {
  const auto found = std::ranges::find_if(subjects, [&](const CreaseSubject& subject) {
    return subject.name == name && subject.kind == SubjectKind::algorithm;
  });
  return found == subjects.end() ? nullptr : &*found;
}

Creasing measure_subject(const CreaseComparison& comparison, const CreaseSubject& subject, double hurst,
                         const CreaseOptions& options) {
  Value table = subject.terrain;
  if (table.find("hurst")) table.set("hurst", hurst);
  if (comparison.is_exact())
    return comparison.is_floor(subject) ? stationary(subject.ensemble.size) : exact_creases(table, options);
  Ensemble ensemble = subject.ensemble;
  if (subject.is_generated()) ensemble.surface = ensemble_of(table, ensemble.count).surface;
  return measure_creases(ensemble, options);
}

CreaseComparison compare_creases(const CreaseRequest& request, const Progress& progress) {
  const CreaseSettings& settings = request.settings;
  CreaseComparison comparison{.hurst = settings.hurst, .scale = settings.scale, .method = request.method};
  if (comparison.is_exact() && settings.seeds)
    refuse("an exact measurement uses no seeds: ask for exact or for seeds, and not both");
  std::vector<CreaseSubject>& subjects = comparison.subjects;
  for (const std::string& name : request.names.empty() ? lattice_schemes() : request.names) {
    if (std::ranges::count(subjects, name, &CreaseSubject::name) == 0)
      subjects.push_back(subject_named(name, request));
  }
  refuse_unused(request.parameters, subjects);
  add_floors(subjects, settings.hurst);
  label_subjects(comparison);
  for (const CreaseSubject& subject : subjects) {
    if (!comparison.is_exact()) {
      require_crease_room(subject.name, subject.ensemble.size, crease_border_at(settings.scale));
    } else if (!comparison.is_floor(subject)) {
      exactly_measurable(subject.terrain);
    }
  }

  for (std::size_t index = 0; index < subjects.size(); ++index) {
    const auto part = [&](std::string_view /*task*/, double done) {
      progress(fmt::format("creases at H = {}", settings.hurst),
               (static_cast<double>(index) + done) / static_cast<double>(subjects.size()));
    };
    subjects[index].result =
        measure_subject(comparison, subjects[index], settings.hurst,
                        {.progress = progress ? Progress(part) : Progress(), .scale = settings.scale});
    if (progress && comparison.is_exact() && comparison.is_floor(subjects[index])) part("", 1);
  }
  return comparison;
}

}  // namespace scarp
