// Creasing, measured for several methods beside the floor that a stationary surface scores.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "scarp/render/scene.hpp"
#include "scarp/reports/subjects/subject.hpp"

namespace scarp {

struct CreaseSettings {
  std::optional<int> seeds;
  double hurst = 0.9;
  Size size{257, 257};
  double scale = 1;

  void declare(Parameters& p);
};

/// How many seeds stand behind a measured table.
int seeds_at(Quality quality);

enum class CreaseMethod { seeds, exact };

struct CreaseRequest {
  /// Algorithms, files of rules, folders of height files and stacks. None means every built-in scheme.
  std::vector<std::string> names;
  CreaseSettings settings;
  Quality quality = Quality::standard;  ///< Sets the seeds, unless `settings` does.
  Value parameters;                     ///< Each goes to the algorithms that take it.
  HeightFileOptions reading;
  CreaseMethod method = CreaseMethod::seeds;
  /// Those of `names` that stand for surfaces in memory, each with a list of `array_value`s.
  std::map<std::string, Value::Array> arrays;
};

/// With exact creases, its ensemble serves the pictures alone. A floor's label says that it is one.
struct CreaseSubject : Subject {
  std::size_t floor = 0;  ///< The subject that is its floor: `spectral`, with the same size and count.
  Creasing result;
};

struct CreaseComparison {
  double hurst = 0;
  std::vector<CreaseSubject> subjects;
  double scale = 1;
  CreaseMethod method = CreaseMethod::seeds;

  bool is_exact() const { return method == CreaseMethod::exact; }
  std::vector<std::string> names() const;
  /// 0 for exact creases.
  int seeds_of(const CreaseSubject& subject) const { return is_exact() ? 0 : subject.ensemble.count; }
  const CreaseSubject& floor_of(const CreaseSubject& subject) const { return subjects.at(subject.floor); }
  bool is_floor(const CreaseSubject& subject) const { return &floor_of(subject) == &subject; }
  /// The other subjects whose floor this is.
  std::vector<const CreaseSubject*> above(const CreaseSubject& floor) const;
  /// The algorithm of that name, or null.
  const CreaseSubject* find(std::string_view name) const;
};

/// Refuses a bad name or folder before anything is measured.
CreaseComparison compare_creases(const CreaseRequest& request, const Progress& progress = {});

/// One of a comparison's subjects, measured its way but at another H, if it has one, or with other options.
Creasing measure_subject(const CreaseComparison& comparison, const CreaseSubject& subject, double hurst,
                         const CreaseOptions& options);

}  // namespace scarp
