#include "scarp/reports/creases/report.hpp"
#include "scarp/reports/lessons/lessons.hpp"

namespace scarp {
namespace {

Content creases(Quality quality, const Progress& progress) {
  return crease_report(compare_creases({.quality = quality, .method = CreaseMethod::exact}, progress),
                       quality, progress);
}

}  // namespace

std::span<const Lesson> lessons() {
  static constexpr std::array<Lesson, 8> all = {{
      {"creases", "Creasing across the displacement schemes, measured and shown.", creases},
      {"brownian-loop", "A Brownian loop, and the island that it encloses.", lesson::brownian_loop},
      {"profile-levels", "Midpoint displacement of a line, level by level.", lesson::profile_levels},
      {"base-diagrams", "The points and parents of each scheme's first levels.", lesson::base_diagrams},
      {"great-circle", "One fault, on the globe and on the flat map.", lesson::great_circle},
      {"antipodes", "The mirror that great circles make, and its cure.", lesson::antipodes},
      {"theory", "What theory predicts, beside what the generators measure as.", lesson::theory},
      {"algorithms", "Every algorithm's H, creasing, tiling, domain and complexity.", lesson::algorithms},
  }};
  return all;
}

}  // namespace scarp
