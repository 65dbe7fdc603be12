#include "scarp/reports/study.hpp"

#include <algorithm>
#include <set>

#include "scarp/core/files.hpp"
#include "scarp/core/toml.hpp"
#include "scarp/gen/catalogue.hpp"
#include "scarp/render/render.hpp"
#include "scarp/reports/build/figures.hpp"
#include "scarp/reports/escape.hpp"
#include "scarp/reports/lesson.hpp"
#include "scarp/tests/support.hpp"

namespace scarp {
namespace {

using Texts = std::vector<std::string>;

class StudyTest : public testing::Test {
 protected:
  Study read(const std::string& text) {
    write_file(folder_ / "study.toml", text);
    return load_study(folder_ / "study.toml");
  }

  FigureGrid grid(const std::string& text) {
    return std::get<FigureGrid>(read(text).sections.at(0).content.at(0));
  }

  testing::AssertionResult refused(const std::string& text, std::initializer_list<std::string> phrases) {
    return test::refused([&] { read(text); }, phrases);
  }

  test::Scratch folder_;
};

Texts each(const FigureGrid& grid, std::string Figure::*member) {
  Texts texts;
  for (const Figure& figure : grid.figures) texts.push_back(figure.*member);
  return texts;
}

std::string setting(const Figure& figure, const char* key) {
  const Value* value = std::get<Value>(figure.source).find(key);
  return value ? to_display_text(*value) : "unset";
}

TEST_F(StudyTest, TheFirstKeyGivesRowsWhetherQuotedOrDotted) {
  for (const std::string vary :
       {R"({ "terrain.algorithm" = ["triangle", "square"], "sun.elevation" = [10, 20.5] })",
        R"({ terrain.algorithm = ["triangle", "square"], sun.elevation = [10, 20.5] })"}) {
    const FigureGrid made = grid("[[section]]\nterrain.seed = 7\nvary = " + vary);
    EXPECT_EQ(made.row_labels, (Texts{"triangle", "square"}));
    EXPECT_EQ(made.column_labels, (Texts{"sun.elevation = 10", "sun.elevation = 20.5"}));
    EXPECT_EQ(made.figures.at(1).title, "triangle, sun.elevation = 20.5");
    EXPECT_EQ(made.figures.at(1).name, "triangle-elevation-20-5");
    EXPECT_EQ(setting(made.figures.at(2), "terrain.algorithm"), "square");
    EXPECT_EQ(setting(made.figures.at(2), "sun.elevation"), "10");
    EXPECT_TRUE(made.caption.ends_with("In every panel: seed 7.")) << made.caption;
  }
}

TEST_F(StudyTest, ACaptionTellsOfFiltersInWords) {
  EXPECT_EQ(grid("[[section]]\nterrain = { algorithm = 'lewis', filters = [{ kind = 'erosion', outlets = "
                 "'lowest' }, 'glacier'] }")
                .caption,
            "Terrain: lewis, filtered by erosion (outlets lowest), then glacier.");
}

TEST_F(StudyTest, LabelsCanBeReworded) {
  const std::string matrix =
      "[[section]]\nvary = { terrain.algorithm = ['square', 'lewis'], terrain.hurst = [0.6] }\n";
  const FigureGrid made = grid(matrix + "column-labels = ['H = 0.6']");
  EXPECT_EQ(made.column_labels, Texts{"H = 0.6"});
  EXPECT_EQ(made.row_labels, (Texts{"square", "lewis"}));
  EXPECT_TRUE(refused(matrix + "row-labels = ['Squares']", {"study.toml:3", "has 1 label, and needs 2"}));
  EXPECT_TRUE(refused("[[section]]\nterrain.algorithm = 'lewis'\nrow-labels = ['a']", {"two ways"}));
}

TEST_F(StudyTest, LaterLayersWin) {
  write_file(folder_ / "my scenes/é.toml",
             "version = 1\nterrain.algorithm = 'square'\nsun = { azimuth = 2, angle = 2 }");
  const Figure figure = grid(R"(
    defaults.sun = { elevation = 1, azimuth = 1, angle = 1, irradiance = 1 }
    [[section]]
    scene = "my scenes/é.toml"
    sun = { angle = 3, irradiance = 3 }
    vary = { sun.irradiance = [4] })")
                            .figures.at(0);
  EXPECT_EQ(setting(figure, "sun"), "{ elevation = 1, azimuth = 2, angle = 3, irradiance = 4 }");
}

TEST_F(StudyTest, EachSourceInheritsOnlyTheKeysThatItTakes) {
  write_file(folder_ / "own.csv", "0,1\n2,3\n");
  const FigureGrid made = grid(R"(
    defaults.terrain = { algorithm = "square", seed = 7, cells = 3 }
    [[section]]
    vary.terrain = [{ algorithm = "triangle" }, { algorithm = "faults" }, { file = "own.csv" }])");
  EXPECT_EQ(setting(made.figures[0], "terrain"), R"({ algorithm = "triangle", seed = 7, cells = 3 })");
  EXPECT_EQ(setting(made.figures[1], "terrain"), R"({ algorithm = "faults", seed = 7 })");
  EXPECT_EQ(setting(made.figures[2], "terrain"), R"({ file = "own.csv" })");
  EXPECT_EQ(each(made, &Figure::title), (Texts{"triangle", "faults", "own.csv"}));
}

TEST_F(StudyTest, VaryReachesIntoAListOfFilters) {
  const FigureGrid made = grid(R"([[section]]
    terrain = { algorithm = "square", filters = [{ kind = "power" }] }
    vary = { "terrain.filters.1.exponent" = [2, 3] })");
  EXPECT_EQ(setting(made.figures.at(1), "terrain.filters"), R"([{ kind = "power", exponent = 3 }])");
  EXPECT_EQ(made.figures.at(1).title, "filters.1.exponent = 3");
  EXPECT_EQ(made.figures.at(1).caption, "");
}

TEST_F(StudyTest, ListedFiguresAreCaptionedByWhatDiffers) {
  const FigureGrid made = grid(R"([[section]]
    terrain.algorithm = "square"
    figure = [{ terrain.seed = 4 }, { terrain.seed = 5 }, { title = "Mine", terrain.seed = 6 }])");
  EXPECT_EQ(each(made, &Figure::title), (Texts{"seed = 4", "seed = 5", "Mine"}));
  EXPECT_EQ(each(made, &Figure::caption), (Texts{"", "", "Seed 6."}));
  EXPECT_EQ(each(made, &Figure::name), (Texts{"seed-4", "seed-5", "mine"}));
  EXPECT_EQ(made.figures[0].alt, "Mountain view of square terrain: seed = 4");
}

TEST_F(StudyTest, NamesAreSafeAndDistinct) {
  const Study study =
      read(R"(section = [{ title = "../A" }, { title = "a" }, { title = "Index" }, { title = "山" },
                                         { title = "川" }, { text = " one\n line \n\n\ntwo" }])");
  EXPECT_EQ(study.sections[0].name, "a");
  EXPECT_EQ(study.sections[1].name, "a-2");
  EXPECT_EQ(study.sections[2].name, "index-2");
  EXPECT_FALSE(study.sections[4].name.starts_with(study.sections[3].name));
  EXPECT_EQ(study.sections[5].paragraphs, (std::vector<RichText>{{{"one line"}}, {{"two"}}}));
}

TEST_F(StudyTest, FaultsAreRefusedWithFileAndLine) {
  const std::string section = "[[section]]\nterrain.algorithm = 'square'\n";
  EXPECT_TRUE(refused(section + "titel = 'A'", {"study.toml:3", "'title'"}));
  EXPECT_TRUE(refused(section + "vary.terrain.hurts = [0.5]", {"study.toml:3", "'hurst'"}));
  EXPECT_TRUE(refused(section + "vary.terrain.hurst = [0.5,\n 7]", {"study.toml:4", "hurst = 7"}));
  EXPECT_TRUE(refused(section + "vary.terrain.hurst = 0.5", {"study.toml:3", "list of values"}));
  EXPECT_TRUE(refused(section + "vary = { a = [1], b = [1], c = [1] }", {"study.toml:3", "one or two"}));
  EXPECT_TRUE(refused(section + "name = '../up'", {"study.toml:3", "lower-case"}));
  EXPECT_TRUE(refused(section + "scene = 'none.toml'", {"study.toml:", "none.toml"}));
  EXPECT_TRUE(refused("defaults.terrain.hurts = 0.5\n" + section, {"study.toml:1", "'hurst'"}));
  EXPECT_TRUE(refused("[sun]\nelevation = 5\n" + section, {"study.toml:1", "[defaults]"}));
  EXPECT_TRUE(refused("[section]\ntitle = 'A'", {"study.toml:1", "[[section]]"}));
  EXPECT_TRUE(
      refused("[[section]]\nterrain.file = 'none.png'\nsun.elevaton = 1", {"study.toml:3", "'elevation'"}));
  EXPECT_TRUE(refused("version = 4\n" + section, {"version 4"}));
  EXPECT_TRUE(refused("", {"[[section]]"}));
  EXPECT_TRUE(refused(section + "sun.a = 1\n" + section + "sun.b = 1", {"study.toml:3", "study.toml:6"}));
}

TEST_F(StudyTest, TooManyFiguresAreRefused) {
  const std::string values = to_inline_toml(Value::Array(101, Value(1)));
  EXPECT_TRUE(refused("[[section]]\nvary = { terrain.seed = " + values + ", image.seed = " + values + " }",
                      {"10201 figures", "10000"}));
}

TEST_F(StudyTest, ALaterKeyReplacesItsRival) {
  const FigureGrid made = grid(R"(
    defaults = { terrain = { algorithm = "square", hurst = 0.5 }, water.level = 0 }
    section = [{ terrain.roughness = 0.6, water.coverage = 0.5 }])");
  EXPECT_EQ(setting(made.figures.at(0), "terrain.hurst"), "unset");
  EXPECT_EQ(setting(made.figures.at(0), "water"), "{ coverage = 0.5 }");
}

TEST_F(StudyTest, ItsVersionReachesItsScenesAndASceneFileKeepsItsOwn) {
  write_file(folder_ / "old.toml", "terrain.algorithm = 'square'");
  write_file(folder_ / "new.toml", "version = 2\nterrain.algorithm = 'square'");
  const std::string section =
      "[[section]]\nfigure = [{ terrain.algorithm = 'square' }, { scene = 'old.toml' }, { scene = 'new.toml' "
      "}]";
  const auto versions = [&](const std::string& head) {
    std::string found;
    for (const Figure& figure : grid(head + section).figures) found += setting(figure, "version");
    return found;
  };
  EXPECT_EQ(versions(""), "332");
  EXPECT_EQ(versions("version = 1\n"), "132");
  EXPECT_EQ(versions("version = 2\n"), "232");
  EXPECT_EQ(each(grid(section), &Figure::caption), Texts(3));
}

TEST_F(StudyTest, RowLabelsServeListedFiguresThatHaveNoTitles) {
  const FigureGrid made = grid(R"([[section]]
    figure = [{ terrain.algorithm = "square" }, { terrain.algorithm = "lewis" }]
    vary.terrain.seed = [1, 2, 3]
    row-labels = ["Old", "New"])");
  EXPECT_EQ(made.row_labels, (Texts{"Old", "New"}));
  EXPECT_EQ(made.caption, "Columns differ in the seed.");
}

TEST_F(StudyTest, LegendsAreInWords) {
  const auto legend = [&](const std::string& vary) {
    const std::string caption =
        grid("[[section]]\nterrain = { algorithm = 'square', filters = [{ kind = 'power' }] }\nvary = " +
             vary)
            .caption;
    return caption.substr(0, caption.find(" In every"));
  };
  EXPECT_EQ(legend("{ terrain.algorithm = ['square', 'lewis'] }"), "Panels differ in the algorithm.");
  EXPECT_EQ(legend("{ terrain.hurst = [0.5, 0.6], sun.elevation = [5, 9] }"),
            "Rows differ in the Hurst exponent H, and columns in the sun’s elevation.");
  EXPECT_EQ(legend("{ 'terrain.filters.1.exponent' = [2, 3] }"),
            "Panels differ in the exponent of filter 1.");
}

TEST_F(StudyTest, RemovingAFigureMovesNoOtherToItsName) {
  const std::string wordy(70, 'w');
  const auto names = [&](int version, const Texts& titles) {
    std::string text = "version = " + std::to_string(version) +
                       "\n[[section]]\nterrain.algorithm = 'square'\nvary.terrain.seed = [1, 2]\n";
    for (const std::string& title : titles) text += "[[section.figure]]\ntitle = '" + title + "'\n";
    return each(grid(text), &Figure::name);
  };
  for (const Texts& titles : {Texts{"山", "川"}, {"Гора 1", "Река 1"}, {wordy + "a", wordy + "b"}}) {
    const Texts both = names(2, titles);
    EXPECT_EQ(std::set(both.begin(), both.end()).size(), 4);
    EXPECT_EQ(names(2, {titles[1]}), (Texts{both[2], both[3]}));
    EXPECT_TRUE(both[3].ends_with("-seed-2")) << both[3];
  }
  EXPECT_EQ(names(2, {"Île"}), (Texts{"ile-seed-1", "ile-seed-2"}));
  EXPECT_EQ(names(1, {"山", "川"}), (Texts{"seed-1", "seed-2", "seed-1-2", "seed-2-2"}));
}

TEST_F(StudyTest, FilesOfOneNameAreToldApartByTheirFolders) {
  for (const char* file : {"2023/dem.csv", "2024/dem.csv", "2024/other.csv"})
    write_file(folder_ / file, "0,1\n2,3\n");
  const std::string section =
      "[[section]]\nvary.terrain.file = ['2023/dem.csv', '2024/dem.csv', '2024/other.csv']";
  const FigureGrid made = grid("version = 2\n" + section);
  EXPECT_EQ(each(made, &Figure::title), (Texts{"2023/dem.csv", "2024/dem.csv", "other.csv"}));
  EXPECT_EQ(each(made, &Figure::name), (Texts{"2023-dem-csv", "2024-dem-csv", "2024-other-csv"}));
  EXPECT_EQ(each(grid("version = 1\n" + section), &Figure::name),
            (Texts{"dem-csv", "dem-csv-2", "other-csv"}));
}

TEST(GalleryScene, KeepsItsGrainAtEveryDetail) {
  const Scene whole = read_scene(source_settings("lewis"));
  ASSERT_TRUE(whole.image.grain);
  for (const Detail detail : {Detail::full, Detail::medium, Detail::small})
    EXPECT_EQ(gallery_scene(source_settings("lewis"), Quality::standard, detail).image.grain,
              whole.image.grain);
}

TEST_F(StudyTest, AKeyIsNotedOnlyIfItDoesNothingInEveryFigure) {
  const Study study = read(R"(defaults = { terrain.algorithm = "simplex", clouds.coverage = 0.5 }
    [[section]]
    view.latitude = 10
    image.frames = 4
    vary.terrain.seed = [1, 2]
    [[section]]
    terrain.domain = "sphere"
    view.latitude = 10)");
  ASSERT_EQ(study.notes.size(), 2);
  EXPECT_NE(study.notes[0].find("study.toml:3: view.latitude does nothing"), std::string::npos);
  EXPECT_NE(study.notes[1].find("study.toml:4: image.frames does nothing"), std::string::npos);
  EXPECT_EQ(built_in_study().notes, Texts());
}

TEST(BuiltInStudy, HasEveryLessonAndEveryAlgorithmSideBySide) {
  std::size_t taught = 0;
  std::set<std::string> shown;
  for (const Section& section : built_in_study().sections) {
    taught += section.lesson ? 1 : 0;
    if (section.name != "side-by-side") continue;
    for (const Figure& figure : std::get<FigureGrid>(section.content.at(0)).figures) {
      shown.insert(setting(figure, "terrain.algorithm"));
    }
  }
  EXPECT_EQ(taught, lessons().size());
  for (const AlgorithmInfo& info : algorithm_catalogue())
    EXPECT_NE(shown.contains(info.name), info.needs_file()) << info.name;
}

TEST(BuiltInStudy, ShowsEachAlgorithmAsWhatItIsAndSaysSoInWords) {
  const Study study = built_in_study();
  const Section& section = *std::ranges::find(study.sections, "side-by-side", &Section::name);
  for (const Figure& figure : std::get<FigureGrid>(section.content.at(0)).figures) {
    const ViewKind kind = read_scene(std::get<Value>(figure.source)).view.kind;
    EXPECT_EQ(kind == ViewKind::globe, figure.title == "faults" || figure.title == "plates");
    EXPECT_EQ(kind == ViewKind::wireframe, figure.title == "midpoint-profile");
    EXPECT_TRUE(figure.caption.starts_with(algorithm_info(figure.title).summary)) << figure.caption;
    EXPECT_EQ(figure.caption.ends_with(" 10,000 faults."), figure.title == "faults");
  }
}

TEST(BuiltInStudy, HasASectionForEachBaseAndNoise) {
  std::set<std::string> with_own_section;
  for (const Section& section : built_in_study().sections) {
    if (section.content.empty() || section.paragraphs.empty()) continue;
    for (const Figure& figure : std::get<FigureGrid>(section.content.front()).figures) {
      const std::string algorithm = setting(figure, "terrain.algorithm");
      if (slug(section.title).find(algorithm) != std::string::npos) with_own_section.insert(algorithm);
    }
  }
  for (const char* name :
       {"triangle", "square", "diamond-square", "hexagon", "square-square", "lewis", "eleven-point",
        "isotropic", "fbm", "spectral", "simplex", "voronoi", "iterated-simplex", "piped-simplex"}) {
    EXPECT_TRUE(with_own_section.contains(name)) << name;
  }
}

TEST(BuiltInStudy, ShowsBothLandAndSeaOnEachFaultedGlobe) {
  const Study study = built_in_study();
  const Section& section = *std::ranges::find(study.sections, "faulting", &Section::name);
  for (const Figure& figure : std::get<FigureGrid>(section.content.at(0)).figures) {
    Value settings = std::get<Value>(figure.source);
    settings.merge(parse_toml("terrain.size = 128\nimage = { size = '32x32', samples = 1 }"));
    const Film film = render(read_scene(settings));
    const auto count = [&](auto holds) { return 1.0 * std::ranges::count_if(film.radiance.values(), holds); };
    const double sea = count([](Rgba pixel) { return pixel.alpha == 1 && pixel.blue > 1.15 * pixel.red; });
    EXPECT_NEAR(sea / count([](Rgba pixel) { return pixel.alpha == 1; }), 0.5, 0.3) << figure.name;
  }
}

TEST(FigureScene, DetailScalesOnlyTheSizesThatAreNotGiven) {
  const auto sizes = [](const char* text, Detail detail) {
    const Value scene = write_scene(figure_scene(parse_toml(text), Quality::standard, detail));
    return to_display_text(*scene.find("image.size")) + " " + to_display_text(*scene.find("terrain.size"));
  };
  EXPECT_EQ(sizes("terrain.algorithm = 'square'", Detail::full), "1200x800 1025");
  EXPECT_EQ(sizes("terrain.algorithm = 'square'", Detail::small), "540x360 513");
  EXPECT_EQ(sizes("terrain = { algorithm = 'square', size = 99 }\nimage.size = '30x20'", Detail::small),
            "30x20 99");
}

}  // namespace
}  // namespace scarp
