// Colour tables, hinges and arrows; several drapes; contours of any raster; clipping and shading.
#include <fmt/core.h>

#include "scarp/core/drawing/type.hpp"
#include "scarp/core/features/window.hpp"
#include "scarp/core/provenance.hpp"
#include "scarp/render/jobs/render_loop.hpp"
#include "scarp/render/surfaces/value_colours.hpp"
#include "scarp/tests/render/marked.hpp"

namespace scarp {
namespace {

using namespace test;

class Colours : public MarksTest {
 protected:
  Ramp ramp(const std::string& name) const {
    Value value(name);
    value.origin.folder = folder_.path();
    return decode_or_refuse("ramp", value, ramp_codec());
  }

  Ramp table(const std::string& text) const {
    write("table.cpt", text);
    return ramp("table.cpt");
  }

  static ColourBar bar(const DrapeSource& source, float low, float high) {
    return bar_for({.range = {low, high}}, source);
  }

  static std::string at(const ColourBar& bar, double value) {
    return to_hex(encoded(ColourScale(bar)(value)));
  }

  /// On the ground of `surveyed`, with x and y from -1 to 1.
  void write_field(const std::string& name, const std::function<double(double, double)>& value) const {
    Terrain field = surveyed();
    field.heights = plane(101, value).heights;
    write_height_file(folder_ / name, field);
  }

  Film map(const std::string& tables, std::initializer_list<std::string> changes = {},
           const Terrain& ground = surveyed()) const {
    Value settings =
        write_scene(scene("view.kind = 'map'\n" + tables, {"image.size=202", "image.layers=albedo"}));
    for (const std::string& change : changes) apply_assignment(settings, change);
    return render(read_scene(settings), ground);
  }

  static std::string albedo(const Film& film, int column, int row) {
    const Rgba& seen = film.albedo(column, row);
    return to_hex(encoded({seen.red, seen.green, seen.blue}));
  }
};

TEST_F(Colours, HaveTheirCssNames) {
  EXPECT_EQ(parse_colour("SteelBlue"), rgb(0x4682b4));
  EXPECT_EQ(parse_colour("green"), rgb(0x008000));
  EXPECT_EQ(parse_colour("grey"), rgb(0x808080));
  EXPECT_EQ(parse_colour("#1aF"), rgb(0x11aaff));
  for (const char* wrong : {"", "bleu", "#12345", "#123456789", "#12345g"})
    EXPECT_FALSE(parse_colour(wrong)) << wrong;
}

TEST_F(Colours, OfATableAreTheSameHoweverItIsWritten) {
  for (const char* text :
       {"-10 0/0/0 0 200/200/200\n0 0/255/0 30 255/0/0\nB 0/0/255\nF 255/255/0\nN 9/9/9\n",
        "# Old\r\n-1e1\t0 0 0\t0 200 200 200 L\r\n0 0 255 0 30.0 255 0 0 B\r\nB 0 0 255\r\nF 255 255 0\r\n",
        "\xef\xbb\xbf-10 black 0 200\n\n0 green 30 #FF0000 # Land\nB blue\nF yellow\nN -",
        "-10,0-0-0,0,#c8c8c8\n0, 120-1-1, 30, 0/100/100/0\nB 240-1-1\nF 60-1-1\n",
        "# HARD_HINGE\n# RANGE = -10/30\n-1 0 0 200\n0 green 1 red\nB blue\nF yellow\n"}) {
    const ColourBar made = bar({.ramp = table(text)}, -50, 50);
    EXPECT_EQ(std::pair(made.low, made.high), std::pair(-10., 30.)) << text;
    const std::vector<std::pair<double, std::string>> expected = {
        {-11, "#0000ff"}, {-5, "#646464"}, {-1e-6, "#c8c8c8"}, {0, "#00ff00"},
        {6, "#33cc00"},   {30, "#ff0000"}, {31, "#ffff00"}};
    for (const auto& [value, colour] : expected) EXPECT_EQ(at(made, value), colour) << text << value;
  }
  const ColourBar hues = bar({.ramp = table("# COLOR_MODEL = +HSV\n0 0 1 1 36 360 1 1\n")}, 0, 36);
  EXPECT_EQ(at(hues, 12), "#00ff00");
  EXPECT_EQ(at(hues, 30), "#ff00ff");
}

TEST_F(Colours, OfATableMayBeClassesOrCategories) {
  const Ramp steps = table("0 red 1 red\n1 blue 10 blue\n10 white 100 white\n");
  const ColourBar classes = bar({.ramp = steps}, 0, 50);
  EXPECT_EQ(classes.values, (std::vector<double>{0, 1, 10, 100}));
  EXPECT_EQ(at(classes, 1), "#0000ff");
  EXPECT_EQ(bar({.ramp = steps, .range = Interval{0, 200}}, 0, 50).values,
            (std::vector<double>{0, 2, 20, 200}));
  const ColourBar turned = bar({.ramp = ramp("table.cpt_r")}, 0, 50);
  EXPECT_EQ(turned.values, classes.values);
  EXPECT_EQ(at(turned, 0.5), "#ffffff");

  LaidRaster cover{.values = Grid<float>({2, 1}, 7)};
  cover.values(0, 0) = 2;
  const ColourBar kinds = bar_for(cover, {.ramp = table("7 white ;Ice, old\n3 blue ;Lake\n2 red ;Rock\n")});
  EXPECT_EQ(kinds.names, (std::vector<std::string>{"Rock", "Ice, old"}));
  EXPECT_EQ(at(kinds, 7), "#ffffff");
}

TEST_F(Colours, OfATableFromZeroToOneStretchOnlyOverFarWiderValues) {
  const Ramp unit = table("0 black 1 white\n");
  EXPECT_EQ(bar({.ramp = unit}, -0.5, 3).high, 1);
  EXPECT_EQ(bar({.ramp = unit}, 0, 3000).high, 3000);
}

TEST_F(Colours, OfABadTableAreRefusedByLine) {
  for (const auto& [line, cause] :
       std::vector<std::pair<std::string, const char*>>{{"2 red 3 blue", "ends at 1"},
                                                        {"1 red 0 blue", "lower value"},
                                                        {"1 300/0/0 2 red", "255"},
                                                        {"1 redd 2 red", "redd"},
                                                        {"1 red@50 2 red", "plain colour"},
                                                        {"1 red 2", "slices"}}) {
    EXPECT_TRUE(refused([&, text = line] { table("0 red 1 red\n" + text); }, {"table.cpt", "line 2", cause}));
  }
  EXPECT_TRUE(refused([&] { table("# Nothing\n"); }, {"no slices"}));
  EXPECT_TRUE(refused([&] { ramp("absent.cpt"); }, {"absent.cpt"}));
}

TEST_F(Colours, OfATableAreAnInputOfTheRecipe) {
  for (const std::string name : {"table.cpt", "table.cpt_r"}) {
    table("0 red 1 blue\n");
    const Scene first = scene("drape = { layer = 'slope', ramp = '" + name + "' }");
    const Value recipe = write_scene(first);
    EXPECT_EQ(input_files(recipe).size(), 1);
    const Value stored = parse_toml(published_toml(recipe, folder_.path()), {.folder = folder_.path()});
    EXPECT_EQ(read_scene(stored).drapes.at(0).source.ramp->colours, first.drapes.at(0).source.ramp->colours);
    const std::string key = settings_digest(recipe);
    table("0 red 1 black\n");
    EXPECT_NE(settings_digest(recipe), key);
  }
  EXPECT_EQ(ramp_codec().encode(ramp("vik_r")), Value("vik_r"));
  EXPECT_EQ(ramp("viridis_r").colours.front(), ramp("viridis").colours.back());
}

TEST_F(Colours, ThatDivergeStayCentredOnZero) {
  const Ramp four{.colours = {rgb(0x0000ff), rgb(0xe0e0e0), rgb(0xf0f0f0), rgb(0xff0000)}};
  for (const Ramp& diverging : {ramp("vik"), ramp("roma_r"), ramp("RdBu"), four}) {
    const ColourBar even = bar({.ramp = diverging, .range = Interval{-1, 1}}, 0, 0);
    const ColourBar lopsided = bar({.ramp = diverging, .range = Interval{-60, 10}}, 0, 0);
    EXPECT_EQ(at(lopsided, 0), to_hex(encoded(RampTable(diverging)(0.5))));
    EXPECT_EQ(at(lopsided, -45), at(even, -0.75));
    EXPECT_EQ(at(lopsided, 10), to_hex(diverging.colours.back()));
    const DrapeClasses limits = std::vector<double>{-30, -20, -10, -1, 1, 10};
    EXPECT_EQ(at(bar({.ramp = diverging, .classes = limits}, 0, 0), 0), at(even, 0));
  }
}

TEST_F(Colours, OfOleronChangeAtTheShore) {
  const Ramp oleron = ramp("oleron");
  const std::string shallows = to_hex(oleron.colours.at(oleron.colours.size() / 2 - 1));
  const std::string shore = to_hex(oleron.colours.at(oleron.colours.size() / 2));
  EXPECT_EQ(at(bar({.ramp = oleron}, -8000, 500), -0.01), shallows);
  EXPECT_EQ(at(bar({.ramp = oleron}, -8000, 500), 0), shore);
  EXPECT_EQ(at(bar({.ramp = oleron}, 1000, 2000), 1000), shore);
  EXPECT_EQ(at(bar({.ramp = oleron}, -2000, -1000), -1000), shallows);
  const Terrain coast = plane(101, [](double x, double /*y*/) {
    return x < -0.5 ? -900 : x < 0 ? -0.01 : x < 0.5 ? 0.01 : 100;
  });
  for (const char* sea : {"water.coverage=0", "water.level=0"}) {
    const Scene tinted = scene("", {"view.kind=map", "surface={style='hypsometric', ramp='oleron'}",
                                    "image.size=202", "image.layers=albedo", "view.relief=4", sea});
    const Film film = render(tinted, coast);
    EXPECT_EQ(albedo(film, 20, 9), to_hex(oleron.colours.front())) << sea;
    EXPECT_EQ(albedo(film, 80, 9), shallows) << sea;
    EXPECT_EQ(albedo(film, 180, 9), to_hex(oleron.colours.back())) << sea;
    EXPECT_EQ(film.annotations->colour_bars.at(0).low, -900);
  }
}

TEST_F(Colours, HaveAnArrowOnlyWhereValuesPassTheBar) {
  const DrapeSource source{.ramp = ramp("grey"), .range = Interval{0, 0.3}};
  EXPECT_FALSE(bar(source, 0, 0.3f).above);
  const ColourBar passed = bar(source, 0, 0.4f);
  EXPECT_FALSE(passed.below);
  Sketch sketch;
  draw_colour_bar(sketch, passed, {0, 0}, 50, {.size = 3});
  const auto& arrow = std::get<Sketch::Lines>(sketch.elements.at(0));
  EXPECT_EQ(arrow.pen.fill, white_paper);
  EXPECT_EQ(arrow.lines.at(0).at(1).x, 50);
}

TEST(ColourBars, NumberBothSidesOfZeroWhereThereIsRoom) {
  using Words = std::vector<std::string>;
  const auto numbers = [](double low, double high) {
    Sketch sketch;
    draw_colour_bar(sketch, {.colours = {black_ink, white_paper}, .low = low, .high = high}, {0, 0}, 33,
                    {.size = 3});
    Words words;
    for (const auto& element : sketch.elements) {
      const auto* text = std::get_if<Sketch::Text>(&element);
      if (text && !text->words.empty()) words.push_back(text->words);
    }
    return words;
  };
  EXPECT_EQ(numbers(-6000, 3700), (Words{"−5000", "0", "3000"}));
  EXPECT_EQ(numbers(-3700, 6000), (Words{"−3000", "0", "5000"}));
  EXPECT_EQ(numbers(-30, 9000), (Words{"0", "5000"}));
}

TEST_F(Colours, OfALaterDrapeCoverAnEarlierOne) {
  write_field("all.tif", [](double /*x*/, double y) { return y; });
  write_field("east.tif", [](double x, double /*y*/) { return x > 0 ? 5 : NAN; });
  const std::string first = "file = 'all.tif'\nramp = ['red', 'red']\n";
  const std::string second = "file = 'east.tif'\nramp = ['blue', 'blue']\n";
  for (const std::string& tables : {fmt::format("[[drape]]\n{}[[drape]]\n{}", first, second),
                                    fmt::format("[drape]\n{}[drape.2]\n{}", first, second)}) {
    const Film film = map(tables);
    EXPECT_EQ(albedo(film, 50, 50), "#ff0000");
    EXPECT_EQ(albedo(film, 150, 50), "#0000ff");
    EXPECT_EQ(film.annotations->colour_bars.size(), 2);
  }
  EXPECT_EQ(scene("[[drape]]\n" + first, {"drape.opacity=0.5"}).drapes.at(0).opacity, 0.5);
  EXPECT_TRUE(refused([&] { scene("[[drape]]\n" + first + "[[drape]]\nopacity = 1"); }, {"drape.2 needs"}));
  EXPECT_TRUE(refused([&] { map("[drape]\nband = 'dh'\n" + first); }, {"no band 'dh'"}));
  // The heights' colours show beside a drape that covers half the ground.
  EXPECT_EQ(map("[drape]\n" + second, {"surface.style=grey"}).annotations->colour_bars.size(), 2);
}

TEST_F(Colours, ContoursOfARasterLieAtTheirLevelsAndKeepTheirLabelsOffTheFrame) {
  write_field("cone.tif", [](double x, double y) { return 1000 + 10 * std::hypot(x, y); });
  const Film film =
      map("[[contours]]\nfile = 'cone.tif'\nlevels = [1005, 1009.75, 2000]\ncolour = 'teal'\nwidth = "
          "2\ndashed = true");
  std::vector<double> radii;
  for (const Sketch::Lines& path : all_of<Sketch::Lines>(film)) {
    EXPECT_EQ(path.pen.stroke, rgb(0x008080));
    EXPECT_TRUE(path.pen.dashed && path.pen.width == 2 * millimetres_per_point);
    const double radius = (radii.empty() ? 50 : 97.5) * pixel;
    for (const Point at : path.lines.at(0))
      EXPECT_NEAR(distance_between(at, {101 * pixel, 101 * pixel}), radius, 0.1 * pixel);
    radii.push_back(length_of(path) / (2 * std::numbers::pi));
    EXPECT_NEAR(radii.back(), radius, 0.2 * pixel);
  }
  EXPECT_EQ(radii.size(), 2);
  EXPECT_TRUE(text_of(film, "1009.75"));
  for (const Sketch::Text& text : all_of<Sketch::Text>(film)) {
    const PageBox inside = film.annotations->sketch.page().grown(-0.5 * text.style.size);
    EXPECT_TRUE(!text.words.starts_with("10") || inside.holds(text_box(text.at, text.words, text.style)));
  }
  // The ground rises 300 m over 200 pixels.
  const Film own = map("[[contours]]\nlevels = [1075]\nlabels = false");
  EXPECT_NEAR(all_of<Sketch::Lines>(own).at(0).lines.at(0).at(0).x, 51 * pixel, 0.01);
  EXPECT_FALSE(text_of(own, "1075"));
  EXPECT_TRUE(refused([&] { scene("[[contours]]\nlevels = [1]\ninterval = 1"); }, {"not both"}));
}

TEST_F(Colours, AClipKeepsOnlyTheGroundInsideItsAreas) {
  write_height_file(folder_ / "ground.tif", surveyed());
  // 20 by 10 cells, less a hole of 2 by 2.
  write("basin.csv",
        "WKT\n\"POLYGON((499285 4983995,499885 4983995,499885 4984295,499285 4984295,499285 4983995),"
        "(499405 4984115,499465 4984115,499465 4984175,499405 4984175,499405 4984115))\"\n");
  write("site.csv", "x,y\n499300,4984000\n");
  const auto clipped = [&](const std::string& file) {
    return Recipe(parse_toml("file = 'ground.tif'\nclip = '" + file + "'", {.folder = folder_.path()}))
        .generate();
  };
  const Terrain basin = clipped("basin.csv");
  EXPECT_EQ(std::ranges::count_if(basin.heights.values(), [](float height) { return !std::isnan(height); }),
            196);
  EXPECT_EQ(basin.heights(10, 22), surveyed().heights(10, 22));
  EXPECT_TRUE(refused([&] { clipped("site.csv"); }, {"needs areas"}));
  write_field("north.tif", [](double /*x*/, double y) { return y; });
  const Film film = map("[[contours]]\nfile = 'north.tif'\nlevels = [0.41]", {}, basin);
  EXPECT_NEAR(length_of(all_of<Sketch::Lines>(film).at(0)), 40 * pixel, 4 * pixel);
}

TEST_F(Colours, SeveralSunsShadeARidgeThatRunsTowardOne) {
  const Terrain ridge = plane(65, [](double x, double /*y*/) { return -std::abs(x); });
  const auto contrast = [&](const char* several) {
    const Image seen = map("", {"sun.azimuth=0", "view.relief=0.2", several}, ridge).radiance;
    return seen(50, 100).green / seen(150, 100).green;
  };
  EXPECT_NEAR(contrast("view.multidirectional=false"), 1, 1e-4);
  // Of the suns that count, the western has half the weight, and the other two cancel.
  const double level = 1 / std::hypot(1, 0.2);
  EXPECT_NEAR(contrast("view.multidirectional=true"),
              (1 + 0.6 * (1.1 * level - 1)) / (1 + 0.85 * (0.9 * level - 1)), 1e-3);
}

TEST_F(Colours, AWorldHasAnOutlineAndAGraticuleInAnySystemAndARegionAFineGraticule) {
  const Terrain world = sphere(32, [](double, double) { return 0; });
  for (const std::string projection : {"equal-earth", "EPSG:8857"}) {
    const Film film = render(
        scene("legend.axes = true", {"view.kind=map", "image.size=600x330", "view.projection=" + projection}),
        world);
    for (const char* words : {"30°N", "180°"}) EXPECT_TRUE(text_of(film, words)) << projection;
    EXPECT_FALSE(text_of(film, "Easting (m)"));
    const std::vector<Polyline> outline = all_of<Sketch::Lines>(film).at(1).lines;
    ASSERT_EQ(outline.size(), 1);
    const Extent box = extent_of(outline[0]);
    EXPECT_NEAR((box.east - box.west) / (box.north - box.south), 2.0546, 0.01) << projection;
  }
  // It spans 8.987° to 9.026° E, and 44.991° to 45.018° N.
  EXPECT_EQ(all_of<Sketch::Lines>(map("", {"view.graticule=0.01"})).at(0).lines.size(), 4 + 2);
}

}  // namespace
}  // namespace scarp
