#include "scarp/reports/build/failures.hpp"
#include "scarp/reports/build/report.hpp"
#include "scarp/reports/escape.hpp"
#include "scarp/reports/lesson.hpp"
#include "scarp/tests/reports/gallery_support.hpp"

namespace scarp::test {
namespace {

namespace fs = std::filesystem;

TEST_F(GalleryTest, AnAuthorsLabelsReachEveryFormat) {
  build(R"([[section]]
    title = "Grid"
    vary = { terrain.seed = [1, 2], terrain.hurst = [0.5, 0.6] }
    row-labels = ["Upper", "Lower"]
    column-labels = ["Rough", "Smooth"])");
  const Files files = files_in(out_);
  EXPECT_TRUE(has(files.at("index.html"), "<bdi>Lower</bdi>"));
  EXPECT_TRUE(has(files.at("grid.md"), "\n| Lower | ![") && has(files.at("grid.md"), ">Smooth</span> |\n"));
  const std::string& manifest = files.at("manifest.json");
  const std::string third = manifest.substr(manifest.find("figures/grid/seed-2-hurst-0-5.png"));
  EXPECT_EQ(third.find("Lower"), third.find("row_label") + sizeof("row_label\": "));
  EXPECT_LT(third.find("Rough"), third.find("Smooth"));
}

TEST(Markdown, KeepsAFlagsHyphensAndEachScriptsDirection) {
  EXPECT_EQ(escape_markdown("at --quality"), "at -<span></span>-quality");
  EXPECT_EQ(escape_markdown_alt("at --quality"), "at --quality");
  EXPECT_EQ(escape_markdown("של Lewis"), "&#8296;של Lewis&#8297;");
  EXPECT_EQ(escape_markdown("山 é"), "山 é");
}

TEST_F(GalleryTest, AFailureIsExplainedWithNoLocalPathAndItsOldFilesGo) {
  const std::string sections = "[[section]]\ntitle = 'Own'\nterrain.file = 'my data/own.csv'";
  write_file(scratch_ / "my data/own.csv", "0,1\n2,3\n");
  build(sections);
  ASSERT_TRUE(fs::exists(out_ / "figures/own/own-csv.png"));
  fs::remove(scratch_ / "my data/own.csv");
  ASSERT_EQ(build(sections).failures.size(), 1);

  EXPECT_FALSE(fs::exists(out_ / "figures"));
  const Files files = files_in(out_);
  for (const char* page : {"index.html", "own.md", "manifest.json"}) {
    EXPECT_TRUE(has(files.at(page), "cannot read own.csv: ")) << page;
  }
  for (const auto& [name, bytes] : files)
    EXPECT_FALSE(has(bytes, scratch_.path().filename().string())) << name;
}

TEST_F(GalleryTest, AMissingDrapeFailsOnlyItsOwnFigure) {
  const GalleryResult result =
      build("[[section]]\nfigure = [{ drape.file = 'absent.tif' }, { terrain.seed = 2 }]");
  EXPECT_EQ(result.made, 1);
  EXPECT_EQ(result.failures.size(), 1);
  EXPECT_TRUE(has(read_file(out_ / "index.html"), "cannot read absent.tif"));
}

TEST_F(GalleryTest, AFailedLessonIsExplained) {
  const Lesson broken{"broken", "", [](Quality, const Progress&) -> Content { fail("no luck"); }};
  build_gallery({"One", {}, {{.name = "a", .title = "A", .lesson = &broken}}}, out_);
  for (const char* page : {"index.html", "a.md", "manifest.json"})
    EXPECT_TRUE(has(read_file(out_ / page), "no luck"));
}

TEST_F(GalleryTest, OnlyPathsAreCutFromAReason) {
  write_file(scratch_ / "my data/a.tif", "");
  const std::string folder = (scratch_ / "my data").string();
  EXPECT_EQ(
      without_local_paths(fmt::format("cannot read {0}/a.tif: '{0}/gone/b.tif' has 3 m/s, or 1 / 2", folder)),
      "cannot read a.tif: 'b.tif' has 3 m/s, or 1 / 2");
}

TEST_F(GalleryTest, DataIsPublishedOnlyIfTheStudySharesIt) {
  const std::string sections = "[[section]]\ntitle = 'Own'\nterrain.file = 'my data/own grid.asc'";
  const Files data = {{"own grid.asc", "ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 30\n0 1\n2 3\n"},
                      {"own grid.prj", R"(LOCAL_CS["site",UNIT["Foot",0.3048]])"}};
  for (const auto& [name, bytes] : data) write_file(scratch_ / "my data" / name, bytes);
  head_ = "share-data = true";
  build(sections);
  Files published;
  for (const auto& [name, bytes] : files_in(out_ / "data")) published[fs::path(name).filename()] = bytes;
  EXPECT_TRUE(published == data);
  EXPECT_TRUE(check_gallery(study(sections), out_).empty());

  head_ = "";
  EXPECT_EQ(build(sections).made, 0);
  EXPECT_FALSE(fs::exists(out_ / "data"));
  const std::string page = read_file(out_ / "own.md");
  EXPECT_TRUE(has(page, "it reads own grid.asc, own grid.prj, not published here")) << page;
  EXPECT_TRUE(
      has(page, "scarp render own-grid-asc.toml --set 'terrain.file=own grid.asc' -o own-grid-asc.png"));
}

TEST_F(GalleryTest, AKeyHasNoLetterAndMayFollowTheLabelledRows) {
  const Image blank({4, 4});
  const FigureGrid grid{.figures = {{"one", "One", "", "", blank},
                                    {"two", "Two", "", "", blank},
                                    {"scale", "Scale", "", "", blank, FigureRole::key}},
                        .columns = 2,
                        .row_labels = {"Row"}};
  write_report({grid}, out_, {"Report", "scarp"});
  const std::string page = read_file(out_ / "report.md");
  EXPECT_TRUE(has(page, "- **b** Two") && has(page, "<br>Scale")) << page;
  EXPECT_TRUE(has(read_file(out_ / "manifest.json"), R"("role": "key")"));
}

}  // namespace
}  // namespace scarp::test
