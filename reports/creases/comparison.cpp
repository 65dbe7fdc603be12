#include "scarp/reports/creases/comparison.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "scarp/gen/catalogue.hpp"
#include "scarp/gen/measure/experiments.hpp"
#include "scarp/reports/creases/seed_folder.hpp"

namespace scarp {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view floor_algorithm = "spectral";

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
  return {name, table, {}, ensemble_of(table, seeds)};
}

CreaseSubject folder_subject(const std::string& name, const CreaseRequest& request) {
  const SeedFolder folder = read_seed_folder(name, request.settings.seeds);
  const std::vector<fs::path>& files = folder.files;

  HeightFileOptions reading = request.reading;
  const Size size = probe_height_file(files.front(), reading).size;
  for (const fs::path& file : files) {
    const HeightFileInfo info = probe_height_file(file, reading);
    if (info.domain != Domain::plane) {
      refuse(fmt::format("{} is a sphere, and creases are measured on a plane", file.string()));
    }
    if (info.size == size) continue;
    refuse(fmt::format("{} is {}×{} but {} is {}×{}. The files must all be the same size.", file.string(),
                       info.size.width, info.size.height, files.front().string(), size.width, size.height));
  }
  Value table = Value::Table{{"file", fs::absolute(files.front())}};
  table.merge(parameters_of(reading).write());
  return {name,
          table,
          files,
          {name, size, static_cast<int>(files.size()),
           [=](int index) { return read_height_file(files[index], reading); }},
          folder.skipped};
}

void refuse_unused(const Value& parameters, const std::vector<CreaseSubject>& subjects) {
  std::vector<std::string> known = {"seeds", "hurst", "size"};
  for (const CreaseSubject& subject : subjects) {
    if (subject.is_folder()) continue;
    known.emplace_back("filters");
    for (const ParameterInfo& parameter : algorithm_info(subject.name).parameters)
      known.push_back(parameter.name);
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
    const Ensemble& other = subjects[index].ensemble;
    if (other.name == floor_algorithm && other.size == size && other.count == count) return index;
  }
  subjects.push_back(algorithm_subject(std::string(floor_algorithm), size, count, hurst, {}));
  return subjects.size() - 1;
}

CreaseComparison measured(std::vector<CreaseSubject> subjects, double hurst, const Progress& progress) {
  // The algorithms' floor comes first, so that it is the one that `find` gives.
  for (const bool folders : {false, true}) {
    // NOLINTNEXTLINE(modernize-loop-convert): the list grows.
    for (std::size_t index = 0; index < subjects.size(); ++index) {
      if (subjects[index].is_folder() != folders) continue;
      const std::size_t floor =
          floor_for(subjects, subjects[index].ensemble.size, subjects[index].ensemble.count, hurst);
      subjects[floor].floor = subjects[index].floor = floor;
    }
  }
  for (std::size_t index = 0; index < subjects.size(); ++index) {
    const auto part = [&](std::string_view /*task*/, double done) {
      progress(fmt::format("creases at H = {}", hurst),
               (static_cast<double>(index) + done) / static_cast<double>(subjects.size()));
    };
    subjects[index].result =
        measure_creases(subjects[index].ensemble, {.progress = progress ? Progress(part) : Progress()});
  }
  return {hurst, std::move(subjects)};
}

}  // namespace

void CreaseSettings::declare(Parameters& p) {
  p.add("seeds", seeds, takes::whole(crease_batches, 100'000),
        "How many surfaces of each. Unset, a folder's every file, and 256 (64 at draft quality, 1024 at "
        "print).");
  p.add("hurst", hurst, takes::number(0.01, 0.99),
        "The H of every algorithm that has one, and of the floor.");
  p.add("size", size, takes::size(min_crease_side, 4097, Unit::samples), "The raster of each algorithm.");
}

int seeds_at(Quality quality) { return 64 << (2 * static_cast<int>(quality)); }

const CreaseSubject* CreaseComparison::find(std::string_view name) const {
  const auto found = std::ranges::find_if(
      subjects, [&](const CreaseSubject& subject) { return subject.name == name && !subject.is_folder(); });
  return found == subjects.end() ? nullptr : &*found;
}

CreaseComparison compare_creases(const CreaseRequest& request, const Progress& progress) {
  const CreaseSettings& settings = request.settings;
  std::vector<CreaseSubject> subjects;
  for (const std::string& name : request.names.empty() ? lattice_schemes() : request.names) {
    if (std::ranges::count(subjects, name, &CreaseSubject::name) > 0) continue;
    std::error_code ignored;
    if (find_algorithm(name)) {
      subjects.push_back(algorithm_subject(name, settings.size,
                                           settings.seeds.value_or(seeds_at(request.quality)), settings.hurst,
                                           request.parameters));
    } else if (fs::is_directory(name, ignored)) {
      subjects.push_back(folder_subject(name, request));
    } else if (fs::exists(name, ignored)) {
      refuse(fmt::format("{} is one file. Creases are measured across seeds: name a folder of at least {}.",
                         name, crease_batches));
    } else {
      refuse(unknown_name("algorithm or folder", name, algorithm_names()));
    }
  }
  refuse_unused(request.parameters, subjects);
  return measured(std::move(subjects), settings.hurst, progress);
}

CreaseComparison at_hurst(const CreaseComparison& comparison, double hurst, const Progress& progress) {
  std::vector<CreaseSubject> subjects;
  for (const CreaseSubject& subject : comparison.subjects) {
    if (!subject.terrain.find("hurst") || comparison.is_floor(subject)) continue;
    Value table = subject.terrain;
    table.set("hurst", hurst);
    subjects.push_back({subject.name, table, {}, ensemble_of(table, subject.ensemble.count)});
  }
  return measured(std::move(subjects), hurst, progress);
}

}  // namespace scarp
