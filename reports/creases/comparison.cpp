#include "scarp/reports/creases/comparison.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "scarp/gen/catalogue.hpp"
#include "scarp/gen/measure/crease_search.hpp"
#include "scarp/gen/measure/exact_moments.hpp"
#include "scarp/gen/measure/experiments.hpp"
#include "scarp/reports/creases/labels.hpp"

namespace scarp {
namespace {

constexpr const char* floor_algorithm = "spectral";

CreaseSubject subject_named(const std::string& name, const CreaseRequest& request) {
  const CreaseSettings& settings = request.settings;
  SubjectOptions options{settings.seeds,     seeds_at(request.quality), settings.size,
                         request.parameters, request.reading,           request.arrays};
  options.parameters.set("hurst", settings.hurst);
  if (name == floor_algorithm) options.parameters.erase("filters");
  if (const AlgorithmInfo* info = find_algorithm(name); info && !info->works_on(Domain::plane))
    refuse(name + " makes a sphere, and creases are measured on a plane");
  Subject subject = read_subject(name, options);
  if (subject.kind == SubjectKind::scene) refuse(name + " is a scene. `scarp audit` finds its creases.");
  if (subject.domain != Domain::plane) refuse(name + " is a sphere, and creases are measured on a plane");
  if (request.method == CreaseMethod::exact && !subject.is_generated())
    refuse(name + ": only a displacement scheme has exact creases. Measure stored heights without --exact.");
  if (subject.ensemble.count < crease_batches) {
    refuse(fmt::format(
        "{} {}. Creases are measured across seeds, which needs at least {}, and 256 is standard: a folder "
        "with "
        "a file for each, or an array whose shape is (seeds, rows, columns). `scarp audit` judges fewer.",
        name,
        subject.ensemble.count == 1
            ? (subject.kind == SubjectKind::file ? "is one file of one surface" : "is one surface")
            : fmt::format("has too few surfaces ({})", subject.ensemble.count),
        crease_batches));
  }
  return {std::move(subject)};
}

/// The floor of that size and count, which is added if it is not there.
std::size_t floor_for(std::vector<CreaseSubject>& subjects, Size size, int count, double hurst) {
  for (std::size_t index = 0; index < subjects.size(); ++index) {
    const CreaseSubject& other = subjects[index];
    if (other.is_generated() && other.name == floor_algorithm && other.ensemble.size == size &&
        other.ensemble.count == count)
      return index;
  }
  subjects.push_back(subject_named(floor_algorithm, {.settings = {count, hurst, size}}));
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

std::vector<std::string> CreaseComparison::names() const {
  std::vector<std::string> all;
  for (const CreaseSubject& subject : subjects) all.push_back(subject.name);
  return all;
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
  std::vector<const Subject*> given;
  for (const Subject& subject : subjects) given.push_back(&subject);
  refuse_unused(request.parameters, given, {"seeds", "hurst", "size", "scale"});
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
