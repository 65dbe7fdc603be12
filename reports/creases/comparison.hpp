// Creasing, measured for several methods beside the floor that a stationary surface scores.
#pragma once

#include "scarp/core/height_file.hpp"
#include "scarp/gen/measure/creases.hpp"
#include "scarp/render/scene.hpp"
#include "scarp/reports/content.hpp"

namespace scarp {

struct CreaseSettings {
  std::optional<int> seeds;
  double hurst = 0.9;
  Size size{257, 257};

  void declare(Parameters& p);
};

/// How many seeds stand behind a measured table.
int seeds_at(Quality quality);

struct CreaseRequest {
  /// Algorithms, and folders of height files. None means every displacement scheme.
  std::vector<std::string> names;
  CreaseSettings settings;
  Quality quality = Quality::standard;  ///< Sets the seeds, unless `settings` does.
  Value parameters;                     ///< Each goes to the algorithms that take it.
  HeightFileOptions reading;
};

struct CreaseSubject {
  std::string name;
  Value terrain;                             ///< The recipe of its first surface.
  std::vector<std::filesystem::path> files;  ///< A folder's, in the ensemble's order.
  Ensemble ensemble;
  std::vector<std::filesystem::path> skipped;  ///< The other files in its folder.
  std::size_t floor = 0;  ///< The subject that is its floor: `spectral`, with the same size and count.
  Creasing result;

  bool is_folder() const { return !files.empty(); }
};

struct CreaseComparison {
  double hurst = 0;
  std::vector<CreaseSubject> subjects;

  const CreaseSubject& floor_of(const CreaseSubject& subject) const { return subjects.at(subject.floor); }
  bool is_floor(const CreaseSubject& subject) const { return &floor_of(subject) == &subject; }

  /// The algorithm of that name, or null.
  const CreaseSubject* find(std::string_view name) const;
};

/// Refuses a bad name or folder before anything is measured.
CreaseComparison compare_creases(const CreaseRequest& request, const Progress& progress = {});

/// The same algorithms and seeds at another H. Folders, and algorithms with no H, are left out.
CreaseComparison at_hurst(const CreaseComparison& comparison, double hurst, const Progress& progress = {});

/// Whether the 95% interval of the difference lies above zero.
bool exceeds(Estimate a, Estimate b);

/// "4.64 ± 0.38".
std::string with_margin(Estimate estimate, int decimals = 2);

Table crease_table(const CreaseComparison& comparison);
std::string crease_json(const CreaseComparison& comparison);

/// One row for each subject of each comparison, with one number to a field.
std::string crease_csv(const std::vector<CreaseComparison>& comparisons);

struct Verdict {
  std::string claim;
  std::string finding;  ///< "Supported", "Contradicted" or "Not settled".
  std::string evidence;
};

/// On each textbook claim whose bases were measured.
std::vector<Verdict> crease_verdicts(const CreaseComparison& comparison);

/// Measures the algorithms again at other values of H, for the plots.
Content crease_report(const CreaseComparison& comparison, Quality quality, const Progress& progress = {});

}  // namespace scarp
