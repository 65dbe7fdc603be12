// Each scheme's first levels, drawn from the rules that the generator itself runs.
#include <fmt/core.h>

#include "scarp/gen/catalogue.hpp"
#include "scarp/reports/escape.hpp"
#include "scarp/reports/lessons/lessons.hpp"
#include "scarp/reports/plots/base_diagram.hpp"
#include "scarp/reports/study/naming.hpp"

namespace scarp::lesson {

void DiagramsLesson::declare(Parameters& p) {
  p.add("base", bases, bases_codec(base_codec()), "One row for each. Unset, every built-in one.");
  p.add("levels", levels, takes::whole(1, 3), "How many levels follow the base.");
}

Content base_diagrams(const DiagramsLesson& settings, Quality /*quality*/, const Progress& /*progress*/) {
  constexpr double any_hurst = 0.9;  // It changes the weights, and not the points.
  FigureGrid grid{
      .columns = settings.levels + 1,
      .column_labels = {"Base"},
      .caption =
          "Each scheme's first levels, drawn from the rules that generate it. A later pass uses the new "
          "points of an earlier one. Two points in each panel are joined to their parents."};
  for (int level = 1; level <= settings.levels; ++level)
    grid.column_labels.push_back(fmt::format("Level {}", level));
  const std::vector<std::string> built_in = lattice_schemes();
  Names stems;
  for (const Value& base : settings.bases.value_or(Value::Array(built_in.begin(), built_in.end()))) {
    const Scheme scheme = scheme_of(base, any_hurst);
    const std::string name = base_name(base);
    const std::string stem = stems.take(slug(name), name);
    grid.row_labels.push_back(name);
    for (int level = 0; level < grid.columns; ++level) {
      const std::string title = fmt::format("{}, level {}", name, level);
      grid.figures.push_back({fmt::format("{}-{}", stem, level), title, "",
                              "The points and cells of " + title,
                              plots::draw_base_level(scheme, level, title)});
    }
  }
  grid.figures.push_back({"key", "Key", "", "What each kind of point and line in the diagrams means",
                          plots::draw_base_key(), FigureRole::key});
  return {grid};
}

}  // namespace scarp::lesson
