// The built-in gallery, with the algorithm of docs/architecture.md in the catalogue. This runs every lesson.
#include <algorithm>

#include "scarp/core/files.hpp"
#include "scarp/core/toml.hpp"
#include "scarp/gen/catalogue.hpp"
#include "scarp/render/render.hpp"
#include "scarp/reports/gallery.hpp"
#include "scarp/reports/lesson.hpp"
#include "scarp/tests/support.hpp"

namespace scarp {
namespace {

/// Keeps every figure, at a size that costs nothing.
void shrink(Study& study) {
  const Value tiny = parse_toml("terrain.size = 64\nimage = { size = '24x16', samples = 1 }");
  for (Section& section : study.sections) {
    for (Block& block : section.content) {
      for (Figure& figure : std::get<FigureGrid>(block).figures) std::get<Value>(figure.source).merge(tiny);
    }
  }
}

TEST(Tutorial, ItsAlgorithmMakesTheTerracesAskedFor) {
  Value settings = source_settings("terraces");
  for (const char* key : {"terrain.cells=12", "terrain.size=48"}) apply_assignment(settings, key);
  const Grid<float> heights = read_scene(settings).terrain.generate().heights;
  for (int x = 0; x < 48; ++x) EXPECT_EQ(heights(x, 7), heights(x / 4 * 4, 4));
  EXPECT_NE(heights(0, 0), heights(4, 0));
  EXPECT_EQ(std::ranges::count(lattice_schemes(), "terraces"), 0);
}

TEST(Tutorial, TheBuiltInGalleryTakesItInAndEveryLessonRuns) {
  Study study = built_in_study();
  shrink(study);
  const test::Scratch folder;
  EXPECT_EQ(build_gallery(study, folder.path(), {.quality = Quality::draft}).failures,
            std::vector<std::string>());
  EXPECT_EQ(check_gallery(study, folder.path(), Quality::draft), std::vector<std::string>());

  EXPECT_EQ(read_image(folder / "figures/side-by-side/terraces.png").size(), (Size{24, 16}));
  EXPECT_NE(read_file(folder / "lessons/algorithms/algorithms.csv").find("\nterraces,"), std::string::npos);
  for (const Lesson& lesson : lessons()) {
    EXPECT_FALSE(std::filesystem::is_empty(folder / "lessons" / lesson.name)) << lesson.name;
  }
}

}  // namespace
}  // namespace scarp
