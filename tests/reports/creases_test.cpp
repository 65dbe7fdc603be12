// The crease comparison and its report, the plots, and the lessons.
#include <array>

#include "scarp/core/files.hpp"
#include "scarp/core/heights/height_formats.hpp"
#include "scarp/gen/catalogue.hpp"
#include "scarp/render/render.hpp"
#include "scarp/reports/creases/labels.hpp"
#include "scarp/reports/creases/numbers.hpp"
#include "scarp/reports/creases/report.hpp"
#include "scarp/reports/creases/verdicts.hpp"
#include "scarp/reports/lesson.hpp"
#include "scarp/reports/pages/tables.hpp"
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
    comparison.subjects.push_back({{.name = name, .terrain = keys("algorithm = '{}'", name)},
                                   0,
                                   {.crease = {crease, 0.1}, .spike = {1.2, 0.1}}});
  }
  return comparison;
}

std::string findings(const CreaseComparison& comparison) {
  std::string text;
  for (const Verdict& verdict : crease_verdicts(comparison))
    text += std::array{"Supported;", "Contradicted;", "Not settled;"}.at(static_cast<int>(verdict.finding));
  return text;
}

TEST(CreaseVerdicts, FollowTheNumbers) {
  EXPECT_EQ(findings(scoring(5, 3, 1.1)), "Supported;Supported;Supported;");
  EXPECT_EQ(findings(scoring(5, 5.1, 1.22)), "Supported;Not settled;Not settled;");
  EXPECT_EQ(findings(scoring(5, 6, 1.4)), "Supported;Contradicted;Contradicted;");
  EXPECT_EQ(findings(scoring(1.2, 1.3, 1.1)), "Not settled;Not settled;Supported;");
  CreaseComparison spiky = scoring(5, 6, 1.4);
  spiky.subjects.back().result.spike.value = 8;
  EXPECT_EQ(findings(spiky), "Supported;Contradicted;Not settled;");
}

TEST(CreaseVerdicts, CallAnExactLineAFoldOnlyIfItIsUnbroken) {
  CreaseComparison comparison = scoring(5, 6, 1.4);
  comparison.method = CreaseMethod::exact;
  comparison.subjects.back().result.unbroken = 1.03;
  EXPECT_EQ(findings(comparison), "Supported;Contradicted;Supported;");
  EXPECT_TRUE(holds(crease_verdicts(comparison).back().evidence, "spikes in a row"));
  comparison.subjects.back().result.unbroken = 1.3;
  EXPECT_EQ(findings(comparison), "Supported;Contradicted;Contradicted;");
}

TEST(CreaseAnswer, RanksEachAgainstItsOwnFloorAndSpeaksOfTheUsersOwn) {
  CreaseComparison comparison = scoring(5, 3, 1.1);
  comparison.subjects.push_back({{.name = "spectral"}, 4, {.crease = {2, 0.1}, .spike = {2, 0.1}}});
  comparison.subjects.push_back(
      {{.name = "mine", .kind = SubjectKind::folder}, 4, {.crease = {4, 0.1}, .spike = {2, 0.1}}});
  label_subjects(comparison);
  EXPECT_EQ(comparison.subjects[0].label, "floor of the algorithms");
  EXPECT_EQ(comparison.subjects[4].label, "floor of mine");
  const std::vector<std::string> answer = crease_answer(comparison);
  ASSERT_EQ(answer.size(), 2U);
  EXPECT_TRUE(holds(answer[0], "hexagon (1.10 over 1.10), mine (4.00 over 2.00), square (3.00 over 1.10)"))
      << answer[0];
  for (const char* part : {"mine has creases", "more than hexagon and less than square", "no spikes"})
    EXPECT_TRUE(holds(answer[1], part)) << answer[1];
}

TEST(CreaseAnswer, StatesTheFloorThatAllShare) {
  CreaseComparison comparison = scoring(5, 3, 1.1);
  label_subjects(comparison);
  const std::string answer = crease_answer(comparison).front();
  EXPECT_TRUE(holds(answer, ". Sampling noise alone scores 1.10 and ")) << answer;
}

TEST(CreaseAnswer, SaysNoCreasesOnlyWhereTheIntervalRulesThemOut) {
  const auto answer = [](double margin) {
    CreaseComparison comparison{
        .subjects = {{{.name = "spectral"}, 0, {.crease = {1.2, 0.02}, .spike = {2, 0.1}}},
                     {{.name = "mine"}, 0, {.crease = {1.25, margin}, .spike = {2, 5 * margin}}}}};
    label_subjects(comparison);
    return crease_answer(comparison).front();
  };
  EXPECT_TRUE(holds(answer(0.055), "mine has no creases")) << answer(0.055);
  EXPECT_TRUE(holds(answer(0.4), "Whether mine has creases is undecided")) << answer(0.4);
  EXPECT_FALSE(holds(answer(0.4), "has no")) << answer(0.4);
}

TEST(CreaseLabels, KeepWhatTellsLongNamesApart) {
  const std::string run = "experiment-with-a-very-long-name";
  CreaseComparison comparison{.subjects = {{{.name = "spectral"}}}};
  for (const std::string& name : {"/data/" + run + "/alpha/", run + "-seed-1-of-the-second-attempt",
                                  run + "-seed-2-of-the-second-attempt", "a/" + run + "/out",
                                  "b/" + run + "/out", std::string("ééééééééééééééééééééééééé")})
    comparison.subjects.push_back({{.name = name, .kind = SubjectKind::folder}});
  label_subjects(comparison);
  std::vector<std::string> labels;
  for (const CreaseSubject& subject : comparison.subjects) labels.push_back(subject.label);
  EXPECT_EQ(labels, (std::vector<std::string>{"spectral (floor)", "alpha", "experim…eed-1-of-the-se…",
                                              "experim…eed-2-of-the-se…", "a/exper…ry-long-name/out",
                                              "b/exper…ry-long-name/out", "ééé…éééééééé"}));
}

TEST(CreaseComparison, IsExactForARulesFileAndRecordsEveryParameter) {
  const Scratch scratch;
  write_file(scratch / "mine.toml", R"(lattice = "square"
rule = [{ place = [1, 0], parents = [[-1, 0, 0.5], [1, 0, 0.5]] },
        { place = [0, 1], parents = [[0, -1, 0.5], [0, 1, 0.5]] },
        { place = [1, 1], parents = [[-1, -1, 0.25], [1, -1, 0.25], [-1, 1, 0.25], [1, 1, 0.25]] }])");
  const CreaseComparison comparison = compare_creases({.names = {scratch / "mine.toml", "square"},
                                                       .settings = {.size = {97, 97}, .scale = 2},
                                                       .parameters = keys("cells = 3"),
                                                       .method = CreaseMethod::exact});
  ASSERT_EQ(comparison.subjects.size(), 3U);
  EXPECT_EQ(comparison.subjects[0].result.map, comparison.subjects[1].result.map);
  const std::string latex = to_latex(crease_table(comparison));
  for (const char* part : {"Exact", "cells = 3", "hurst = 0.9", "= 2 samples"})
    EXPECT_TRUE(holds(latex, part)) << latex;
  for (const char* part : {R"("cells": 3)", R"("scale": 2)", R"("seeds": 0)", R"("rules": "mine.toml")"})
    EXPECT_TRUE(holds(crease_json(comparison), part)) << part;

  int diagrams = 0;
  for (const Block& block : crease_report(comparison, Quality::draft)) {
    if (const auto* grid = std::get_if<FigureGrid>(&block))
      diagrams += grid->figures.front().name.starts_with("base-");
    const auto* data = std::get_if<DataFile>(&block);
    if (data) write_file(scratch / data->name, data->bytes);
  }
  EXPECT_EQ(diagrams, 1);
  const Grid<float> map = read_height_file(scratch / "map-square.npy").heights;
  const Creasing& square = comparison.subjects[1].result;
  ASSERT_EQ(map.size(), (Size{97, 97}));
  EXPECT_TRUE(std::isnan(map(7, 50)));
  EXPECT_EQ(map(static_cast<int>(square.spike_at.x), static_cast<int>(square.spike_at.y)),
            square.spike.value);
}

TEST(LatexTables, ShrinkAndThenWrapToFitThePage) {
  const auto with_name = [](std::size_t letters) {
    return to_latex({"t", "", {{"Name"}, {"Value", Align::right}}, {{std::string(letters, 'n'), "1"}}});
  };
  // An n is 5.56 points wide, and the page 345.
  EXPECT_FALSE(holds(with_name(50), "footnotesize"));
  EXPECT_TRUE(holds(with_name(60), "footnotesize") && holds(with_name(60), "{lr}"));
  EXPECT_TRUE(holds(with_name(80), "{p{") && holds(with_name(80), "allowbreak"));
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
        EXPECT_EQ(Recipe(*scene->find("terrain")).size(), (Size{120, 90}));
        if (figure.name.starts_with("clay")) {
          EXPECT_EQ(picture_size(read_scene(*scene)), (Size{290, 218}));
        }
        ++scenes;
      }
    }
  }
  EXPECT_EQ(scenes, 12);
}

TEST(CreaseComparison, ScoresAStackAsItScoresTheAlgorithmThatFilledIt) {
  const Scratch scratch;
  constexpr int side = 80;
  constexpr int seeds = 9;
  std::vector<Terrain> surfaces;
  for (int seed = 1; seed <= seeds; ++seed)
    surfaces.push_back(generated("algorithm = 'square', size = 80, seed = {}", seed));
  // A stack's samples lie as those of one tall raster do; only the shape in its header differs.
  const auto stack = [&](std::string_view shape, const std::function<float(int, int)>& sample) {
    std::string bytes = to_npy(terrain_of({side, side * seeds}, sample).heights);
    bytes.replace(bytes.find("(720, 80), }"), shape.size(), shape);
    write_file(scratch / "stack.npy", bytes);
    return compare_creases(
        {.names = {scratch / "stack.npy", "square"}, .settings = {.seeds = seeds, .size = {side, side}}});
  };
  const CreaseComparison comparison =
      stack("(9, 80, 80), }", [&](int x, int y) { return surfaces[y / side].heights(x, y % side); });
  EXPECT_EQ(comparison.subjects[0].result.map, comparison.subjects[1].result.map);
  EXPECT_TRUE(same_bits(Recipe(comparison.subjects[0].recipe(4)).generate(), surfaces[4]));

  const auto repeating = [&](int x, int y) { return surfaces[y / side % 8].heights(x, y % side); };
  EXPECT_TRUE(refused([&] { stack("(9, 80, 80), }", repeating); }, {"0 and 8", "copies"}));
  const auto seeds_last = [&](int x, int y) {
    const int index = y * side + x;
    return surfaces[index % seeds].heights(index / seeds % side, index / seeds / side);
  };
  EXPECT_TRUE(refused([&] { stack("(80, 80, 9), }", seeds_last); }, {"last axis", "moveaxis"}));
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
  EXPECT_TRUE(refuses(scratch / "other", {"no height files", "1.blend", "no height format"}));
  EXPECT_TRUE(refuses(scratch / "few/01.exr", {"one file"}));
  EXPECT_TRUE(refused([&] { compare_creases({.names = {scratch / "few"}, .method = CreaseMethod::exact}); },
                      {"without --exact"}));
  EXPECT_TRUE(
      refused([] { compare_creases({.names = {"fbm"}, .method = CreaseMethod::exact}); }, {"fbm", "seeds"}));
  EXPECT_TRUE(refused(
      [] {
        compare_creases({.settings = {.size = {90, 90}, .scale = 4}});
      },
      {"this scale", "98"}));
  EXPECT_TRUE(refuses("faults", {"sphere"}));
  EXPECT_TRUE(refuses("hexagons", {"Did you mean 'hexagon'"}));
  EXPECT_TRUE(refused([] { compare_creases({.parameters = keys("cels = 4")}); }, {"Did you mean 'cells'"}));
}

TEST(Plots, KeepTextAsTextAndSurviveASinglePoint) {
  const std::string svg =
      plots::draw_chart({"<script>", {"a & b"}, {"y", plots::Scale::logarithmic}, {{"</svg>", {{2, 3}}}}})
          .svg;
  EXPECT_TRUE(holds(svg, "&lt;script&gt;") && holds(svg, "a &amp; b") && holds(svg, "&lt;/svg&gt;"));
  EXPECT_FALSE(holds(svg, "nan") || holds(svg, "inf"));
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
  EXPECT_EQ(figures, std::ssize(lattice_schemes()) * 3 + 1 + 2 + 6);
}

}  // namespace
}  // namespace scarp::test
