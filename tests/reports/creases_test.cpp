// The crease comparison and its report, the plots, and the lessons.
#include "scarp/core/files.hpp"
#include "scarp/render/render.hpp"
#include "scarp/reports/creases/comparison.hpp"
#include "scarp/reports/lesson.hpp"
#include "scarp/reports/plots/colour_scale.hpp"
#include "scarp/reports/plots/terrain_plots.hpp"
#include "scarp/tests/gen/support.hpp"

namespace scarp::test {
namespace {

bool holds(const std::string& text, std::string_view part) { return text.find(part) != std::string::npos; }

std::string folder_of(const Scratch& scratch, const std::string& name, int count, const std::string& recipe) {
  for (int seed = 1; seed <= count; ++seed) {
    write_height_file(scratch / name / fmt::format("{:02}.exr", seed),
                      generated("{}, seed = {}", recipe, seed));
  }
  return scratch / name;
}

CreaseComparison scoring(double triangle, double square, double hexagon) {
  CreaseComparison comparison;
  for (const auto& [name, crease] :
       {std::pair{"spectral", 1.1}, {"triangle", triangle}, {"square", square}, {"hexagon", hexagon}}) {
    comparison.subjects.push_back({.name = name, .result = {.crease = {crease, 0.1}, .spike = {1.2, 0.1}}});
  }
  return comparison;
}

std::string findings(const CreaseComparison& comparison) {
  std::string text;
  for (const Verdict& verdict : crease_verdicts(comparison)) text += verdict.finding + ";";
  return text;
}

TEST(CreaseVerdicts, FollowTheNumbers) {
  EXPECT_EQ(findings(scoring(5, 3, 1.1)), "Supported;Supported;Supported;");
  EXPECT_EQ(findings(scoring(5, 5.1, 1.22)), "Supported;Not settled;Not settled;");
  EXPECT_EQ(findings(scoring(5, 6, 1.4)), "Supported;Contradicted;Contradicted;");
  EXPECT_EQ(findings(scoring(1.2, 1.3, 1.1)), "Not settled;Not settled;Supported;");
  EXPECT_TRUE(holds(crease_verdicts(scoring(5.1, 6, 1.5)).back().evidence, "10% of the triangles'"));
}

TEST(CreaseComparison, ScoresAFolderAsItScoresTheAlgorithmThatFilledIt) {
  const Scratch scratch;
  const std::string folder = folder_of(scratch, "=mine <&>", 12, "algorithm = 'square', size = '120x90'");
  write_file(scratch / "=mine <&>/README.txt", "Made by another program.");
  write_file(scratch / "=mine <&>/seeds.csv", "seed,time\n1,2\n");
  const CreaseComparison comparison =
      compare_creases({.names = {folder, "square"}, .settings = {.seeds = 12, .size = {120, 90}}});
  ASSERT_EQ(comparison.subjects.size(), 3U);
  EXPECT_EQ(comparison.subjects[0].skipped.size(), 2U);
  EXPECT_EQ(comparison.subjects[0].result.map, comparison.subjects[1].result.map);
  EXPECT_EQ(comparison.floor_of(comparison.subjects[0]).name, "spectral");

  int scenes = 0;
  for (const Block& block : crease_report(comparison, Quality::draft)) {
    const auto* grid = std::get_if<FigureGrid>(&block);
    if (!grid) continue;
    for (const Figure& figure : grid->figures) {
      if (const auto* drawing = std::get_if<Drawing>(&figure.source)) {
        EXPECT_FALSE(holds(drawing->svg, "<&>"));
      }
      if (const auto* scene = std::get_if<Value>(&figure.source)) {
        EXPECT_EQ(read_scene(*scene).terrain.size(), (Size{120, 90}));
        // The clay has the crease map's shape: 104 by 74.
        if (figure.name.starts_with("clay")) {
          EXPECT_EQ(picture_size(read_scene(*scene)), (Size{290, 206}));
        }
        ++scenes;
      }
    }
  }
  EXPECT_EQ(scenes, 9);
}

TEST(CreaseComparison, GivesEachSizeAndCountItsOwnFloor) {
  const Scratch scratch;
  const CreaseComparison comparison =
      compare_creases({.names = {folder_of(scratch, "a", 8, "algorithm = 'lewis', size = 80"),
                                 folder_of(scratch, "b", 9, "algorithm = 'lewis', size = 90")}});
  ASSERT_EQ(comparison.subjects.size(), 4U);
  EXPECT_EQ(comparison.floor_of(comparison.subjects[1]).ensemble.count, 9);
  EXPECT_EQ(crease_table(comparison).rows[1].back(), "90×90");
}

TEST(CreaseComparison, SaysWhatIsNeeded) {
  const Scratch scratch;
  const auto refuses = [](const std::string& name, std::initializer_list<std::string> phrases) {
    return refused([&] { compare_creases({.names = {name}}); }, phrases);
  };
  EXPECT_TRUE(
      refuses(folder_of(scratch, "few", 3, "algorithm = 'lewis', size = 80"), {"too few", "at least 8"}));
  EXPECT_TRUE(refuses(folder_of(scratch, "small", 8, "algorithm = 'lewis', size = 40"), {"too small", "80"}));
  EXPECT_TRUE(refuses(folder_of(scratch, "small", 1, "algorithm = 'lewis', size = 90"),
                      {"02.exr is 40×40", "same size"}));
  const std::string twice = folder_of(scratch, "twice", 8, "algorithm = 'lewis', size = 80");
  write_file(twice + "/copy.exr", read_file(twice + "/03.exr"));
  EXPECT_TRUE(refuses(twice, {"03.exr", "copy.exr", "copies"}));
  write_height_file(twice + "/05.tif", read_height_file(twice + "/05.exr"));
  EXPECT_TRUE(refuses(twice, {"05.exr", "05.tif", "two formats"}));
  write_file(scratch / "other/1.blend", "");
  EXPECT_TRUE(refuses(scratch / "other", {"too few", "1.blend", "no height format"}));
  EXPECT_TRUE(refuses(scratch / "few/01.exr", {"one file"}));
  EXPECT_TRUE(refuses("faults", {"sphere"}));
  EXPECT_TRUE(refuses("hexagons", {"Did you mean 'hexagon'"}));
  EXPECT_TRUE(refused([] { compare_creases({.parameters = keys("cels = 4")}); }, {"Did you mean 'cells'"}));
}

TEST(Plots, PutTicksAtRoundValues) {
  using plots::Scale;
  EXPECT_EQ(plots::ticks(-3, 27, Scale::linear), (std::vector<double>{0, 5, 10, 15, 20, 25}));
  EXPECT_EQ(plots::ticks(0.9, 60, Scale::logarithmic), (std::vector<double>{1, 2, 5, 10, 20, 50}));
  EXPECT_EQ(plots::tick_label(0.1 * 3, Scale::linear), "0.3");
  EXPECT_EQ(plots::tick_label(2e-12, Scale::logarithmic), "2×10⁻¹²");
}

TEST(Plots, KeepTextAsTextAndSurviveASinglePoint) {
  const std::string svg =
      plots::draw_chart({"<script>", {"a & b"}, {"y", plots::Scale::logarithmic}, {{"</svg>", {{2, 3}}}}})
          .svg;
  EXPECT_TRUE(holds(svg, "&lt;script&gt;") && holds(svg, "a &amp; b") && holds(svg, "&lt;/svg&gt;"));
  EXPECT_FALSE(holds(svg, "nan") || holds(svg, "inf"));
}

TEST(Plots, SpaceALogarithmicColourScaleByRatio) {
  const plots::ColourScale scale{
      {rgb(0x000000), rgb(0x204060), rgb(0xffffff)}, 1, 4, plots::Scale::logarithmic};
  EXPECT_EQ(scale.at_position(scale.position(2)), rgb(0x204060));
  EXPECT_EQ(scale.at_position(scale.position(99)), rgb(0xffffff));
}

TEST(Plots, PaintTheIslandWhereItsHeightsAreAboveZero) {
  const Recipe fill(keys("algorithm = 'brownian-island', size = '90x70', drawing = 'fill'"));
  const Terrain island = generated("algorithm = 'brownian-island', size = '90x70'");
  const Image picture = plots::paint_loop(fill);
  EXPECT_TRUE(std::ranges::equal(picture.values(), island.heights.values(), [](Rgba pixel, float height) {
    return (pixel.blue < 0.9) == (height > 0);
  }));
}

TEST(Lessons, DrawEverySchemeAndNameValidScenes) {
  int figures = 0;
  for (const Lesson& lesson : lessons()) {
    if (lesson.name != "base-diagrams" && lesson.name != "great-circle" && lesson.name != "profile-levels")
      continue;
    const Content content = lesson.make(Quality::draft, {});
    for (const Figure& figure : std::get<FigureGrid>(content.front()).figures) {
      ++figures;
      if (const auto* scene = std::get_if<Value>(&figure.source)) {
        EXPECT_EQ(read_scene(*scene).terrain.domain(), Domain::sphere);
      } else {
        EXPECT_FALSE(holds(std::get<Drawing>(figure.source).svg, "nan")) << figure.name;
      }
    }
  }
  EXPECT_EQ(figures, 6 * 3 + 1 + 2 + 6);
}

}  // namespace
}  // namespace scarp::test
