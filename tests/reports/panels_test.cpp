// Profiles, insets, and plates of unequal panels.
#include <fmt/core.h>

#include <numbers>
#include <regex>

#include "scarp/core/drawing/output.hpp"
#include "scarp/core/files.hpp"
#include "scarp/core/provenance.hpp"
#include "scarp/core/toml.hpp"
#include "scarp/render/marks/mark.hpp"
#include "scarp/reports/conversion.hpp"
#include "scarp/reports/gallery.hpp"
#include "scarp/reports/plate/plate_recipe.hpp"
#include "scarp/reports/profile_table.hpp"
#include "scarp/tests/support.hpp"

namespace scarp::test {
namespace {

constexpr double degree = std::numbers::pi / 180;

template <class Element>
std::vector<Element> elements_of(const Sketch& sketch) {
  std::vector<Element> found;
  for (const Sketch::Element& element : sketch.elements) {
    if (const auto* one = std::get_if<Element>(&element)) found.push_back(*one);
  }
  return found;
}

class Panels : public testing::Test {
 protected:
  /// Samples 10 m apart from (0, 0) to (100, 100), at a height of 0.3 x + 0.1 y, with a hole at (50, 90).
  void SetUp() override {
    write_grid("ramp.asc", -5, -5, 10, 11, 11,
               [](double x, double y) { return x == 50 && y == 90 ? -9999 : 0.3 * x + 0.1 * y; });
  }

  void write_grid(const std::string& name, double west, double south, double cell, int columns, int rows,
                  const std::function<double(double, double)>& height) const {
    std::string text =
        fmt::format("ncols {}\nnrows {}\nxllcorner {}\nyllcorner {}\ncellsize {}\nNODATA_value -9999\n",
                    columns, rows, west, south, cell);
    for (int row = rows - 1; row >= 0; --row) {
      for (int column = 0; column < columns; ++column)
        text += fmt::format("{} ", height(west + (column + 0.5) * cell, south + (row + 0.5) * cell));
      text += "\n";
    }
    write_file(folder_ / name, text);
  }

  /// In degrees on a sphere of 6000 km, from 0 to 40° E and 20° S to 20° N, with the latitude as its height.
  void write_region() const {
    write_grid("region.asc", 0, -20, 2, 20, 20, [](double, double lat) { return lat; });
    write_file(folder_ / "region.prj",
               R"(GEOGCS["Ball",DATUM["Ball",SPHEROID["Ball",6000000,0]],PRIMEM["Zero",0],)"
               R"(UNIT["Degree",0.0174532925199433]])");
  }

  Value settings(const std::string& text) const { return parse_toml(text, {.folder = folder_.path()}); }

  std::vector<ProfileColumn> profile(const std::string& along, const std::string& more = "",
                                     const std::string& file = "ramp.asc") const {
    return profile_table(read_scene(settings(fmt::format(
        "terrain = {{ file = '{}', holes = 'keep' }}\nview = {{ kind = 'profile', along = {} }}\n{}", file,
        along, more))));
  }

  Sketch marks(const std::string& text) const {
    return render(read_scene(settings("image = { size = '100x60mm', dpi = 100 }\n" + text)))
        .annotations->sketch;
  }

  Study study(const std::string& figures) const {
    write_file(
        folder_ / "study.toml",
        "[[section]]\ntitle = 'S'\nterrain.file = 'ramp.asc'\nview.along = [[0, 0], [80, 60]]\nfigure = " +
            figures);
    return load_study(folder_ / "study.toml");
  }

  Scratch folder_;
};

TEST_F(Panels, AProfileOfAPlaneIsExactAndHasEveryVertex) {
  write_grid("bed.asc", -25, -25, 5, 30, 30, [](double x, double) { return -x; });
  write_file(folder_ / "walk.csv", "x,y\n0,0\n80,60\n80,60\n80,13\n");
  const auto columns =
      profile("'walk.csv'", "profile.file = 'bed.asc'\ndrape = { file = 'ramp.asc', title = 'x' }");
  ASSERT_EQ(columns.size(), 6U);
  EXPECT_EQ(columns[4].name + columns[5].name, "bedx_");
  ASSERT_EQ(columns[0].values.size(), 1U + 20 + 10);
  for (std::size_t i = 0; i < columns[0].values.size(); ++i) {
    const double x = columns[1].values[i];
    const double y = columns[2].values[i];
    EXPECT_NEAR(columns[0].values[i], i <= 20 ? std::hypot(x, y) : 160 - y, 1e-9);
    EXPECT_NEAR(columns[3].values[i], 0.3 * x + 0.1 * y, 1e-5);
    EXPECT_NEAR(columns[4].values[i], -x, 1e-4);
    EXPECT_NEAR(columns[5].values[i], columns[3].values[i], 1e-5);
  }
  EXPECT_NEAR(columns[0].values.back(), 147, 1e-9);
}

TEST_F(Panels, HolesAndGroundOffTheTerrainAreGaps) {
  const auto columns = profile("[[-20, 90], [120, 90]]");
  for (std::size_t i = 0; i < columns[0].values.size(); ++i) {
    const double x = columns[1].values[i];
    EXPECT_EQ(std::isnan(columns[3].values[i]), std::abs(x - 50) < 9 || std::abs(x - 50) > 56) << x;
    EXPECT_NEAR(columns[0].values[i], x + 20, 1e-9);
  }
  for (const double height : std::vector(profile("[[0, 80], [100, 80]]")[3].values))
    EXPECT_FALSE(std::isnan(height));
  EXPECT_TRUE(refused([&] { profile("[[200, 0], [300, 0]]"); }, {"does not cross"}));
  EXPECT_TRUE(refused([&] { profile("[[1, 1], [1, 1]]"); }, {"no length"}));

  write_file(folder_ / "two.csv", "WKT\n\"LINESTRING (0 0, 10 0)\"\n\"LINESTRING (90 0, 100 0)\"\n");
  write_conversion(read_conversion(settings("terrain.file = 'ramp.asc'\nconvert.along = 'two.csv'")),
                   folder_ / "p.csv");
  EXPECT_EQ(read_file(folder_ / "p.csv"),
            "distance,x,y,height\n0,0,0,0\n5,5,0,1.5\n10,10,0,3\n10,90,0,27\n15,95,0,28.5\n20,100,0,30\n");
}

TEST_F(Panels, AProfileInDegreesFollowsAGreatCircle) {
  write_region();
  const auto columns = profile("[[2, 15], [38, 15]]", "", "region.asc");
  EXPECT_NEAR(columns[0].values.back(), 6e6 * 2 * std::asin(std::cos(15 * degree) * std::sin(18 * degree)),
              1e-3);
  EXPECT_NEAR(std::ranges::max(columns[3].values),
              std::atan(std::tan(15 * degree) / std::cos(18 * degree)) / degree, 2e-3);
}

TEST_F(Panels, APlotHasTheExaggerationThatItStates) {
  for (const std::string more : {"", ", exaggeration = 1", ", exaggeration = 9", ", range = [-10, 200]"}) {
    const Sketch plot = marks(
        "terrain.file = 'ramp.asc'\nview = { kind = 'profile', along = [[0, 0], [100, 0]]" + more + " }");
    double stated = 0;
    for (const auto& text : elements_of<Sketch::Text>(plot)) {
      std::smatch number;
      if (text.words == "No vertical exaggeration") stated = 1;
      if (std::regex_search(text.words, number, std::regex("([0-9.]+)×"))) stated = std::stod(number[1]);
    }
    const Polyline ground = elements_of<Sketch::Lines>(plot).at(1).lines.at(0);
    EXPECT_NEAR((ground.front().y - ground.back().y) / (ground.back().x - ground.front().x), 0.3 * stated,
                1e-6)
        << more;
  }
}

TEST_F(Panels, AMapNamesTheEndsOfItsRoute) {
  const auto texts = elements_of<Sketch::Text>(
      marks("terrain.file = 'ramp.asc'\nview = { kind = 'map', along = [[20, 50], [80, 50]] }"));
  ASSERT_EQ(texts.size(), 2U);
  for (const auto& text : texts) EXPECT_NEAR(text.at.x, 50 + (text.words == "A" ? -30 : 30) * 60 / 110., 5);
}

TEST_F(Panels, AnInsetOutlinesTheTerrainOrMarksIt) {
  write_region();
  const auto inset_of = [&](const std::string& keys, const std::string& crop = "") {
    return elements_of<Sketch::Inset>(
               marks("terrain = { file = 'region.asc'" + crop + " }\nview.kind = 'map'\n[inset]\n" + keys))
        .at(0);
  };
  const Sketch::Inset globe = inset_of("");
  const double radius = globe.box.width() / 2;
  const Polyline outline = elements_of<Sketch::Lines>(*globe.sketch).back().lines.at(0);
  EXPECT_NEAR(std::ranges::max(outline, {}, &Point::x).x, radius * (1 + std::sin(20 * degree)),
              0.01 * radius);
  EXPECT_EQ(elements_of<Sketch::Text>(*globe.sketch).size(), 2U);
  const auto lines = elements_of<Sketch::Lines>(*inset_of("", ", crop = [18, -2, 22, 2]").sketch);
  EXPECT_EQ(lines.back().pen.fill, rgb(0xd1261c));

  // Land north of the equator, from either kind of file. What is on the far side must not show through.
  write_grid("world.asc", -180, -90, 10, 36, 18,
             [](double lon, double lat) { return lat > 0 || lon < -90 ? 1 : -1; });
  std::filesystem::copy(folder_ / "world.asc", folder_ / "bare.asc");
  std::filesystem::copy(folder_ / "region.prj", folder_ / "world.prj");
  write_file(folder_ / "land.csv",
             "WKT\n\"POLYGON ((-60 0, 20 0, 100 0, 100 80, 20 80, -60 80, -60 0))\"\n"
             "\"POLYGON ((-179 -60, -120 -60, -120 -5, -179 -5, -179 -60))\"\n");
  for (const std::string keys :
       {"file = 'world.asc'", "file = 'bare.asc'", "file = 'land.csv'", "file = 'land.csv'\nspan = 9e6"}) {
    Image image({200, 200}, {1, 1, 1});
    paint(*inset_of(keys).sketch, image);
    EXPECT_GT(image(130, 40).red, image(130, 40).blue) << keys;
    EXPECT_LT(image(130, 160).red, image(130, 160).blue) << keys;
  }
  EXPECT_TRUE(refused([&] { marks("terrain.file = 'ramp.asc'\n[inset]"); }, {"place on a planet"}));
}

TEST_F(Panels, APictureFromElsewhereStaysAVectorAndLosesItsScript) {
  write_file(folder_ / "plot.svg",
             R"~(<svg xmlns="http://www.w3.org/2000/svg" width="40mm" height="20mm" viewBox="0 0 2 1"
    onload="alert(1)"><script>alert(2)</script><a href="javascript:alert(3)"><rect width="1" height="1" fill="red"/></a></svg>)~");
  Sketch other{40, 20};
  other.box({0, 0, 20, 20}, {.fill = rgb(0xff0000)});
  write_file(folder_ / "plot.pdf", to_pdf(other));
  const Study mixed =
      study("[{ picture = 'plot.svg' }, { picture = 'plot.pdf' }, { view.kind = 'profile', span = 2 }]");
  const PlateSettings plate{.width = 82.5, .dpi = 50.8};
  EXPECT_TRUE(write_plate(mixed.sections[0], folder_ / "a.svg", plate).empty());
  const std::string svg = read_file(folder_ / "a.svg");
  for (const char* part : {R"(x="42.500")", R"(width="40.000" height="20.000")", R"(width="82.500")"})
    EXPECT_NE(svg.find(part), std::string::npos) << part;
  for (const char* part : {"alert", "<image"}) EXPECT_EQ(svg.find(part), std::string::npos) << part;
  const PlateRecipe again = read_plate_recipe(read_provenance(folder_ / "a.svg").scene);
  write_plate(again.section, folder_ / "b.svg", again.settings);
  EXPECT_EQ(read_file(folder_ / "b.svg"), svg);
  write_plate(mixed.sections[0], folder_ / "a.png", plate);
  const Image pixels = read_image(folder_ / "a.png");
  for (const int left : {0, 85}) {
    EXPECT_EQ(pixels(left + 38, 25), (Rgba{1, 0, 0}));
    EXPECT_EQ(pixels(left + 41, 25), (Rgba{1, 1, 1}));
  }
  write_plate(mixed.sections[0], folder_ / "a.pdf", plate);
  EXPECT_EQ(read_file(folder_ / "a.pdf").find("/Subtype /Image"), std::string::npos);
  EXPECT_TRUE(refused([&] { write_plate(mixed.sections[0], folder_ / "plot.pdf", plate); }, {"plot.pdf"}));

  EXPECT_EQ(build_gallery(mixed, folder_ / "site", {Quality::draft}).made, 3);
  EXPECT_TRUE(check_gallery(mixed, folder_ / "site", Quality::draft).empty());
  EXPECT_NE(read_file(folder_ / "site/index.html").find("--span: 2"), std::string::npos);
  for (const auto& file : std::filesystem::directory_iterator(folder_ / "site/figures/s"))
    EXPECT_EQ(read_file(file).find("alert"), std::string::npos) << file;

  write_file(folder_ / "linked.svg",
             R"(<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><image href="a.png"/></svg>)");
  EXPECT_TRUE(
      refused([&] { write_plate(study("[{ picture = 'linked.svg' }]").sections[0], folder_ / "a.pdf"); },
              {"a.png", "embedded"}));
}

TEST_F(Panels, APlateThatCannotFitSaysSoBeforeItRenders) {
  const auto make = [&](const std::string& figures, const PlateSettings& plate) {
    write_plate(study(figures).sections[0], folder_ / "a.pdf", plate, Quality::draft,
                [](std::string_view task, double) { EXPECT_NE(task, "Rendering panels"); });
  };
  EXPECT_TRUE(refused(
      [&] { make("[{ view.kind = 'map' }, { view.kind = 'map', legend.axes = true }]", {.width = 30}); },
      {"--width", "--font-size"}));
  // The map is 100 mm tall, and its bars take it past the limit.
  EXPECT_TRUE(refused([&] { make("[{ view.kind = 'map' }]", {.width = 100, .max_height = 110}); },
                      {"110", "image.size"}));
  EXPECT_TRUE(refused([&] { study("[{ span = 3 }]\ncolumns = 2"); }, {"span = 3", "columns = 2"}));
}

}  // namespace
}  // namespace scarp::test
