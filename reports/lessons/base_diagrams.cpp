// Each scheme's first levels, drawn from the rules that the generator itself runs.
#include <fmt/core.h>

#include "scarp/gen/subdivision/displacement.hpp"
#include "scarp/reports/lessons/lessons.hpp"
#include "scarp/reports/plots/base_diagram.hpp"

namespace scarp::lesson {

Content base_diagrams(Quality /*quality*/, const Progress& /*progress*/) {
  FigureGrid grid{
      .columns = 3,
      .column_labels = {"Base", "Level 1", "Level 2"},
      .caption =
          "Each scheme's first levels, drawn from the rules that generate it. A later pass uses the new "
          "points of an earlier one. Two points in each panel are joined to their parents."};
  for (const std::string& name : lattice_schemes()) {
    const Scheme scheme = dynamic_cast<const Displacement&>(*make_algorithm(name)).scheme();
    grid.row_labels.push_back(name);
    for (int level = 0; level < grid.columns; ++level) {
      const std::string title = fmt::format("{}, level {}", name, level);
      grid.figures.push_back({fmt::format("{}-{}", name, level), title, "",
                              "The points and cells of " + title,
                              plots::draw_base_level(scheme, level, title)});
    }
  }
  grid.figures.push_back({"key", "Key", "", "What each kind of point and line in the diagrams means",
                          plots::draw_base_key(), FigureRole::key});
  return {grid};
}

}  // namespace scarp::lesson
