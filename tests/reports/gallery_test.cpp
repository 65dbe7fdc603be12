#include "scarp/reports/gallery.hpp"

#include <fmt/core.h>

#include <map>
#include <thread>

#include "scarp/core/files.hpp"
#include "scarp/core/toml.hpp"
#include "scarp/render/render.hpp"
#include "scarp/reports/build/report.hpp"
#include "scarp/reports/build/store.hpp"
#include "scarp/reports/build/thumbnails.hpp"
#include "scarp/reports/lesson.hpp"
#include "scarp/reports/plate/plate.hpp"
#include "scarp/tests/reports/gallery_support.hpp"

namespace scarp::test {
namespace {

namespace fs = std::filesystem;

int lessons_made = 0;

Content sample_content(Quality /*quality*/, const Progress& /*progress*/) {
  ++lessons_made;
  const Value scene = *parse_toml(tiny).find("defaults");
  const Drawing drawing{R"(<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"/>)", {8, 8}};
  return {Heading{"Found"}, Paragraph{"It is \"so\"."},
          FigureGrid{.figures = {{"scene", "A", "a", "alt", scene},
                                 {"plot", "B", "", "", drawing},
                                 {"map", "C", "", "", Image({4, 4})}},
                     .columns = 3,
                     .row_labels = {"row"}},
          Table{"scores", "Scores", {{"Base"}, {"Index", Align::right}}, {{"square", "1.5"}}},
          DataFile{"scores.json", "Numbers", "[1.5]"}};
}

TEST_F(GalleryTest, AnUnchangedRebuildTouchesNothing) {
  EXPECT_EQ(build(seeds("1, 2")).made, 2);
  const auto times = [&] {
    std::map<std::string, fs::file_time_type> found;
    for (const auto& file : files_in(out_)) found[file.first] = fs::last_write_time(out_ / file.first);
    return found;
  };
  const auto before = times();
  EXPECT_EQ(build(seeds("1, 2")).made, 0);
  EXPECT_TRUE(times() == before);
  for (const auto& [name, bytes] : files_in(out_)) EXPECT_FALSE(has(bytes, scratch_.path().string())) << name;
}

TEST_F(GalleryTest, ThePageOpensBeforeAnyFigureAndAStoppedRunLeavesOneThatSaysSo) {
  std::atomic<bool> stop = false;
  std::string first;
  const GalleryOptions options{.when_openable = [&](const fs::path& page) {
    first = read_file(page);
    stop = true;
  }};
  {
    const StopScope scope(stop);
    EXPECT_THROW(build_gallery(study(seeds("1, 2")), out_, options), Stopped);
  }
  EXPECT_TRUE(has(first, "data-unfinished") && has(first, "Not made yet") && has(first, "--shape: 24 / 16"));
  EXPECT_FALSE(has(first, "<img src=\"figures"));
  EXPECT_TRUE(fs::exists(out_ / "assets/page.js"));
  EXPECT_FALSE(check_gallery(study(seeds("1, 2")), out_).empty());

  first.clear();
  build_gallery(study(seeds("1, 2")), out_, options);
  EXPECT_TRUE(has(first, "data-unfinished"));
  EXPECT_TRUE(files_in(out_) == fresh(seeds("1, 2")));
  EXPECT_FALSE(has(read_file(out_ / "index.html"), "data-unfinished"));

  first.clear();
  build_gallery(study(seeds("1, 3")), out_, options);
  EXPECT_EQ(first, "") << "A finished page stays until the next is whole.";
}

TEST_F(GalleryTest, ProgressIsOneTaskThatEndsOnceAfterTheLessonsFigures) {
  const Lesson sample{"sample", "", sample_content};
  Study both = study(seeds("5") + seeds("2", "Lesson"));
  both.sections.back().content.clear();
  both.sections.back().lesson = &sample;
  std::set<std::string> tasks;
  std::vector<double> shares;
  const GalleryResult result =
      build_gallery(std::move(both), out_, {.progress = [&](std::string_view task, double done) {
                      tasks.emplace(task);
                      shares.push_back(done);
                    }});
  EXPECT_EQ(result.made, 3);
  EXPECT_EQ(tasks.size(), 1);
  EXPECT_TRUE(std::ranges::is_sorted(shares));
  EXPECT_EQ(std::ranges::count(shares, 1), 1);
}

TEST_F(GalleryTest, OnlyAChangedFigureIsRendered) {
  build(seeds("1, 2"));
  EXPECT_EQ(build(seeds("1, 2") + "text = 'New words'").made, 0);
  EXPECT_TRUE(has(read_file(out_ / "index.html"), "New words"));
  EXPECT_EQ(build(seeds("1, 3")).made, 1);
  EXPECT_EQ(build(seeds("4, 3, 1")).made, 1);
  EXPECT_EQ(build(seeds("4, 3, 1", "Renamed")).made, 0);
  EXPECT_TRUE(files_in(out_) == fresh(seeds("4, 3, 1", "Renamed")));
  EXPECT_FALSE(fs::exists(out_ / "figures/seeds"));
}

TEST_F(GalleryTest, AFigureFollowsTheContentsOfItsFile) {
  const std::string sections = "[[section]]\nterrain.file = 'own.csv'";
  write_file(scratch_ / "own.csv", "0,1\n2,3\n");
  EXPECT_EQ(build(sections).made, 1);
  write_file(scratch_ / "own.csv", "0,1\n2,3\n");
  EXPECT_EQ(build(sections).made, 0);
  write_file(scratch_ / "own.csv", "0,1\n3,2\n");
  EXPECT_EQ(build(sections).made, 1);
}

TEST_F(GalleryTest, AFigureFollowsTheSideFilesOfItsFile) {
  const std::string sections = "[[section]]\nterrain.file = 'grid.asc'";
  write_file(scratch_ / "grid.asc", "ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 30\n0 1\n2 3\n");
  EXPECT_EQ(build(sections).made, 1);
  write_file(scratch_ / "grid.prj", R"(LOCAL_CS["site",UNIT["Foot",0.3048]])");
  EXPECT_FALSE(check_gallery(study(sections), out_).empty());
  EXPECT_EQ(build(sections).made, 1);
  EXPECT_TRUE(check_gallery(study(sections), out_).empty());
}

TEST_F(GalleryTest, AReportAndAGalleryNeverReplaceEachOther) {
  build(seeds("1"));
  const Files before = files_in(out_);
  EXPECT_TRUE(test::refused([&] { require_room_for_report(out_, {}); }, {"holds a gallery"}));
  EXPECT_TRUE(test::refused([&] { write_report({Paragraph{"a"}}, out_, {"A"}); }, {"holds a gallery"}));
  EXPECT_TRUE(files_in(out_) == before);

  write_report({Paragraph{"a"}}, scratch_ / "report", {"A"});
  EXPECT_TRUE(test::refused([&] { build_gallery(study(seeds("1")), scratch_ / "report"); }, {"report"}));
}

TEST_F(GalleryTest, AnOccupiedFolderIsRefusedBeforeAReportIsComputed) {
  write_report(sample_content({}, {}), out_, {"A"});
  write_file(out_ / "notes.txt", "mine");
  require_room_for_report(out_, {"scores", "map"});
  write_file(out_ / "figures/map-2.png", "mine");
  EXPECT_TRUE(test::refused(
      [&] {
        require_room_for_report(out_, {"scores", "map"});
      },
      {"map-2.png is in the way"}));
  write_file(scratch_ / "site/index.html", "mine");
  EXPECT_TRUE(
      test::refused([&] { require_room_for_report(scratch_ / "site", {}); }, {"index.html is in the way"}));
}

TEST_F(GalleryTest, AGalleryDoesNotReadWhatItMayRemove) {
  build(seeds("1"));
  EXPECT_TRUE(
      test::refused([&] { build("[[section]]\nscene = 'out/figures/seeds/seed-1.toml'"); }, {"is an input"}));
  EXPECT_TRUE(fs::exists(out_ / "figures/seeds/seed-1.toml"));
}

TEST_F(GalleryTest, OfTwoRunsInOneFolderOneWaitsForTheOther) {
  const Study shared = study(seeds("1, 2, 3, 4, 5, 6"));
  std::array<GalleryResult, 2> results;
  {
    const std::jthread other([&] { results[0] = build_gallery(shared, out_); });
    results[1] = build_gallery(shared, out_);
  }
  EXPECT_EQ(results[0].made + results[1].made, 6);
  EXPECT_EQ(results[0].reused + results[1].reused, 6);
  EXPECT_TRUE(files_in(out_) == fresh(seeds("1, 2, 3, 4, 5, 6")));
}

TEST_F(GalleryTest, ALessonWhoseRecordCannotBeReadIsRemade) {
  const Lesson sample{"sample", "", sample_content};
  const Study one{"One", {}, {{.name = "a", .title = "A", .lesson = &sample}}};
  build_gallery(one, out_);
  const Files whole = files_in(out_);
  const fs::path record = out_ / ".scarp/lessons.sample.toml";
  const auto content_with = [&](const std::string& sound, const std::string& damaged) {
    std::string text = to_display_text(*load_toml(record).find("note.content"));
    return text.replace(text.find(sound), sound.size(), damaged);
  };
  const std::pair<const char*, Value> damage[] = {
      {"note", Value::Table{{"blocks", Value::Array{1, "a"}}}},
      {"note.content", content_with("[[", "[[9")},
      {"note.content", content_with("\"columns\":", R"("columns":"three","was":)")},
      {"note.content", content_with("\"layout\":", R"("layout":"heap","was":)")},
      {"files", 1}};
  for (const auto& [key, value] : damage) {
    Value damaged = load_toml(record);
    ASSERT_NE(damaged.find(key), nullptr) << key;
    damaged.set(key, value);
    write_file(record, to_toml(damaged));
    EXPECT_EQ(build_gallery(one, out_).made, 1) << key;
    EXPECT_TRUE(files_in(out_) == whole) << key;
  }
}

TEST_F(GalleryTest, TheSceneFileRemakesTheFigure) {
  build(seeds("5"));
  const Scene scene = read_scene(load_toml(out_ / "figures/seeds/seed-5.toml"), Quality::print);
  save(render(scene), scene, scratch_ / "again.png");
  EXPECT_TRUE(read_image(scratch_ / "again.png") == read_image(out_ / "figures/seeds/seed-5.png"));
}

TEST_F(GalleryTest, OtherPeoplesFilesAreNeverTouched) {
  build(seeds("1, 2"));
  const Files mine = {
      {"notes.md", "a"}, {"figures/seeds/seed-2.png", "b"}, {"figures/seeds/seed-3.png", "c"}};
  for (const auto& [name, bytes] : mine) write_file(out_ / name, bytes);
  write_file(scratch_ / "outside.txt", "d");
  write_file(out_ / ".scarp/old.toml", "key = ''\nnote = {}\nfiles = { '../outside.txt' = '' }");

  const GalleryResult result = build(seeds("1, 3"));
  ASSERT_EQ(result.failures.size(), 1);
  EXPECT_TRUE(has(result.failures[0], "seed-3.png is in the way"));
  for (const auto& [name, bytes] : mine) EXPECT_EQ(read_file(out_ / name), bytes);
  EXPECT_TRUE(fs::exists(scratch_ / "outside.txt"));
  EXPECT_FALSE(fs::exists(out_ / "figures/seeds/seed-2.toml"));

  write_file(scratch_ / "site/index.html", "mine");
  EXPECT_TRUE(test::refused([&] { build_gallery(study(seeds("1")), scratch_ / "site"); }, {"index.html"}));
  EXPECT_TRUE(files_in(scratch_ / "site") == (Files{{"index.html", "mine"}}));
}

TEST_F(GalleryTest, AFailingFigureIsNamedAndRetried) {
  const std::string sections =
      "[[section]]\ntitle = 'Own'\nvary.terrain.file = ['absent.csv', 'bad.png']\n" + seeds("1");
  write_file(scratch_ / "bad.png", "no picture");
  const GalleryResult result = build(sections);
  EXPECT_EQ(result.made, 1);
  ASSERT_EQ(result.failures.size(), 2);
  EXPECT_TRUE(has(result.failures[0], "figures/own/absent-csv: ")) << result.failures[0];
  EXPECT_TRUE(has(read_file(out_ / "index.html"), "could not be made"));

  write_file(scratch_ / "absent.csv", "0,1\n2,3\n");
  const GalleryResult retry = build(sections);
  EXPECT_EQ(retry.made, 1);
  EXPECT_EQ(retry.failures.size(), 1);
}

TEST_F(GalleryTest, WhatAKilledRunLeavesIsMended) {
  build(seeds("1, 2, 3, 4"));
  const auto stop = [](const fs::path&) { fail("killed"); };
  for (const std::string name : {"figures/seeds/seed-1", "figures/seeds/dropped"}) {
    EXPECT_THROW(Store(out_).save(name, "key", {bytes_output(name + ".png", "half"), {name + ".toml", stop}}),
                 Error);
  }
  write_file(out_ / "figures/seeds/.scarp-partial-1.png", "half");
  write_file(out_ / ".scarp/figures.seeds.seed-2.toml", "");
  fs::remove(out_ / "figures/seeds/seed-3.24.webp");
  EXPECT_EQ(build(seeds("1, 2, 3, 4")).made, 3);
  EXPECT_TRUE(files_in(out_) == fresh(seeds("1, 2, 3, 4")));
}

TEST_F(GalleryTest, CheckSeesEachKindOfChangeAndWritesNothing) {
  EXPECT_FALSE(check_gallery(study(seeds("1")), out_).empty());
  EXPECT_FALSE(fs::exists(out_));
  build(seeds("1, 2"));
  const Files before = files_in(out_);
  EXPECT_TRUE(check_gallery(study(seeds("1, 2")), out_).empty());
  for (const std::string& edited :
       {seeds("1"), seeds("1, 3"), seeds("1, 2", "Renamed"), seeds("1, 2") + "text = 'a'"}) {
    EXPECT_FALSE(check_gallery(study(edited), out_).empty()) << edited;
  }
  EXPECT_TRUE(files_in(out_) == before);
  write_file(out_ / "seeds.md", "edited");
  EXPECT_FALSE(check_gallery(study(seeds("1, 2")), out_).empty());
}

TEST_F(GalleryTest, ShardsSideBySideMakeTheSameGallery) {
  const std::string sections = seeds("1, 2, 3, 4") + seeds("5, 6, 7", "More");
  const Study shared = study(sections);
  std::array<int, 3> made{};
  {
    std::vector<std::jthread> workers;
    workers.reserve(made.size());
    for (int i = 0; i < 3; ++i) {
      workers.emplace_back([&, i] { made.at(i) = build_gallery_shard(shared, out_, {i + 1, 3}).made; });
    }
  }
  EXPECT_EQ(made, (std::array{3, 2, 2}));
  EXPECT_FALSE(fs::exists(out_ / "index.html"));
  EXPECT_EQ(build(sections).made, 0);
  EXPECT_TRUE(files_in(out_) == fresh(sections));
}

TEST_F(GalleryTest, ALessonIsCachedShardedAndIsolatedLikeAFigure) {
  const Lesson sample{"sample", "", sample_content};
  const Lesson broken{"broken", "", [](Quality, const Progress&) -> Content { fail("no luck"); }};
  const Study both{
      "Both",
      {},
      {{.name = "a", .title = "A", .lesson = &broken}, {.name = "b", .title = "B", .lesson = &sample}}};
  lessons_made = 0;
  EXPECT_EQ(build_gallery_shard(both, out_, {2, 2}).made, 2);  // The lesson and its scene.
  EXPECT_EQ(build_gallery(both, out_).failures, std::vector<std::string>{"lessons/broken: no luck"});
  EXPECT_EQ(lessons_made, 1);
  build_gallery(both, scratch_ / "fresh");
  EXPECT_TRUE(files_in(out_) == files_in(scratch_ / "fresh"));
  EXPECT_EQ(read_file(out_ / "lessons/sample/scores.csv"), "Base,Index\nsquare,1.5\n");
  build_gallery(both, out_, {.quality = Quality::draft});
  EXPECT_EQ(lessons_made, 3);
}

TEST_F(GalleryTest, AThumbnailKeepsColourAndTransparency) {
  const Image veil({500, 40}, {0.25f, 0.1f, 0.02f, 0.5f});
  const std::vector<Output> copies = thumbnail_outputs("veil.png", veil);
  ASSERT_EQ(copies.size(), 2);
  EXPECT_EQ(copies[0].file, "veil.250.webp");
  copies[0].write(out_ / copies[0].file);
  const Image copy = read_image(out_ / copies[0].file);
  ASSERT_EQ(copy.size(), (Size{250, 20}));
  const auto [red, green, blue, alpha] = copy(0, 0);
  EXPECT_NEAR(red, 0.25, 0.01);
  EXPECT_NEAR(green, 0.1, 0.005);
  EXPECT_NEAR(blue, 0.02, 0.003);
  EXPECT_NEAR(alpha, 0.5, 0.003);
}

TEST_F(GalleryTest, AReportStandsAlone) {
  const std::string page =
      read_file(write_report(sample_content({}, {}), out_, {"A <report>", "scarp creases 'a&b'"}));
  for (const char* part :
       {"A &lt;report&gt;", "scarp creases &apos;a&amp;b&apos;", "It is &quot;so&quot;."}) {
    EXPECT_TRUE(has(page, part)) << part;
  }
  for (const char* file :
       {"scores.json", "scores.tex", "plot.svg", "figures/map.png", "figures/scene.png", "report.md"}) {
    EXPECT_TRUE(fs::exists(out_ / file)) << file;
  }
}

TEST_F(GalleryTest, ANumberStaysOnOneLineWithItsMargin) {
  const std::string page = read_file(write_report({Paragraph{"1 ± 2 and 3 ± 4"}}, out_, {"Report", "scarp"}));
  EXPECT_TRUE(has(page, "1\u00a0±\u00a02 and 3\u00a0±\u00a04"));
}

TEST_F(GalleryTest, ANarrowPlateWrapsItsRowLabels) {
  const Study made = study(R"([[section]]
    vary = { terrain.algorithm = ["diamond-square"], terrain.seed = [1, 2, 3, 4] })");
  write_plate(find_section(made, ""), out_ / "plate.svg", {.width = 85, .dpi = 20});
  const std::string svg = read_file(out_ / "plate.svg");
  EXPECT_TRUE(has(svg, ">diamond-</text>") && has(svg, ">square</text>"));
}

TEST_F(GalleryTest, APlateHasItsPrintedSizeAndRealText) {
  write_file(scratch_ / "own.csv", "0,100,0\n200,300,0\n0,0,0\n");
  const Study made = study(R"([[section]]
    terrain = { file = "own.csv", cell-size = 5000 }
    view.kind = "map"
    surface.style = "hypsometric"
    figure = [{ title = "A & <B>" }, { title = "C" }])");
  // Two panels of 50.8 mm, which is two inches.
  write_plate(find_section(made, ""), out_ / "plate.svg", {.width = 104.1, .dpi = 20});
  const std::string svg = read_file(out_ / "plate.svg");
  for (const char* part : {R"(width="104.1mm")", R"(width="50.800")", ">b</text>",
                           ">A &amp; &lt;B&gt;</text>", ">Height (m)</text>", ">300</text>", " km</text>",
                           "base64,iVBORw0KGgoAAAANSUhEUgAAACgA"}) {  // A PNG's header, with a width of 40.
    EXPECT_TRUE(has(svg, part)) << part;
  }
  EXPECT_EQ(files_in(out_).size(), 1);
  EXPECT_TRUE(test::refused([&] { find_section(made, "section-2"); }, {"'section-1'"}));
}

}  // namespace
}  // namespace scarp::test
