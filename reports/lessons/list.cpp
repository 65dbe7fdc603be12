#include "scarp/reports/creases/report.hpp"
#include "scarp/reports/lessons/lessons.hpp"

namespace scarp {
namespace {

struct CreasesLesson {
  std::optional<Value::Array> bases;
  double hurst = CreaseSettings().hurst;

  void declare(Parameters& p) {
    p.add("base", bases, lesson::bases_codec(lesson::built_in_base_codec()),
          "The bases to compare. Unset, every built-in one.");
    p.add("hurst", hurst, lesson::hurst_codec(), "The Hurst exponent H.");
  }
};

Content creases(const CreasesLesson& settings, Quality quality, const Progress& progress) {
  CreaseRequest request{
      .settings = {.hurst = settings.hurst}, .quality = quality, .method = CreaseMethod::exact};
  for (const Value& base : settings.bases.value_or(Value::Array()))
    request.names.push_back(lesson::base_name(base));
  return crease_report(compare_creases(request, progress), quality, progress);
}

}  // namespace

Lesson::Bound Lesson::bound_to(const Value& parameters) const {
  Bound bound = bind_();
  bound.parameters.read(parameters, "lesson", {"name"});
  return bound;
}

Value Lesson::resolved(const Value& parameters) const {
  Value table = Value::Table{{"name", std::string(name)}};
  table.merge(bound_to(parameters).parameters.write());
  return table;
}

Content Lesson::make(Quality quality, const Progress& progress, const Value& parameters) const {
  return bound_to(parameters).make(quality, progress);
}

double Lesson::expected_seconds(Quality quality) const {
  return seconds_ * seeds_at(quality) / seeds_at(Quality::standard);
}

std::span<const Lesson> lessons() {
  static const std::vector<Lesson> all = {
      {"creases", "Creasing across the displacement schemes, measured and shown.", creases, 30},
      {"brownian-loop", "A Brownian loop, and the island that it encloses.", lesson::brownian_loop, 10},
      {"profile-levels", "Midpoint displacement of a line, level by level.", lesson::profile_levels},
      {"base-diagrams", "The points and parents of each scheme's first levels.", lesson::base_diagrams},
      {"cell", "One cell being subdivided, and the weights that make its new points.", lesson::cell},
      {"great-circle", "One fault, on the globe and on the flat map.", lesson::great_circle},
      {"antipodes", "The mirror that great circles make, and its cure.", lesson::antipodes, 2},
      {"theory", "What theory predicts, beside what the generators measure as.", lesson::theory, 11},
      {"algorithms", "Every algorithm's H, creasing, tiling, domain and complexity.", lesson::algorithms, 14},
      {"scoreboard", "Every algorithm against every check of the audit.", lesson::scoreboard, 22},
  };
  return all;
}

}  // namespace scarp
