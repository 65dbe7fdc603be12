#include <fmt/core.h>

#include "scarp/core/drawing/output.hpp"
#include "scarp/core/drawing/type.hpp"
#include "scarp/tests/render/marked.hpp"

namespace scarp::test {
namespace {

constexpr Colour red = rgb(0xff0000);
constexpr Colour blue = rgb(0x0000ff);

class DataMarks : public MarksTest {
 protected:
  void SetUp() override {
    write("sites.csv",
          "x,y,name,size,depth,kind\n499500,4984000,A,1,0,<b>&\n500500,4983500,B,5,30,007\n"
          "501500,4982500,C,3,10,007\n500000,4982500,D,,NA,\n");
  }

  Film map(const std::string& keys, const std::string& more = "") const {
    return render(scene("overlay = [{ file = 'sites.csv', " + keys + " }]\n" + more, {"view.kind=map"}),
                  surveyed());
  }

  static PageBox box_of(const Film& film, const std::string& words) {
    const Sketch::Text text = text_of(film, words).value();
    return text_box(text.at, text.words, text.style);
  }
};

TEST_F(DataMarks, SizeAndColourFollowTheirFieldsWithTheLargestUnderneath) {
  const Film film =
      map("size = { field = 'size', points = [2, 10] }, "
          "colour = { field = 'depth', ramp = ['#000000', '#ff0000'], range = [0, 30], unit = 'km' }");
  const std::vector<Sketch::Circle> circles = all_of<Sketch::Circle>(film);
  const std::array<double, 8> points = {10, 6, 2, 2, 4, 6, 8, 10};  // On the map, and then in the key.
  ASSERT_EQ(circles.size(), points.size());
  for (std::size_t i = 0; i < points.size(); ++i)
    EXPECT_NEAR(2 * circles[i].radius / millimetres_per_point, points.at(i), 1e-9);
  EXPECT_EQ(circles[0].pen.fill, red);
  EXPECT_EQ(circles[1].pen.fill, rgb(0x550000));
  EXPECT_EQ(circles[2].pen.fill, black_ink);
  for (const char* words : {"depth (km)", "30", "size", "4"}) EXPECT_TRUE(text_of(film, words)) << words;
  EXPECT_EQ(film.annotations->warnings.at(0), "Overlay 1 has 1 feature with no value in 'depth', left out.");
}

TEST_F(DataMarks, DatesAreYearsAndADashIsNoValue) {
  write("sites.csv",
        "x,y,when\n499500,4984000,2020-01-01\n500500,4983500,2021-07-02T12:00:00Z\n501500,4982500,-\n");
  const Film film = map("size = { field = 'when', range = [2020, 2022], points = [2, 10], key = false }");
  const std::vector<Sketch::Circle> circles = all_of<Sketch::Circle>(film);
  ASSERT_EQ(circles.size(), 2);
  EXPECT_NEAR(2 * circles[0].radius / millimetres_per_point, 8, 1e-9);
  EXPECT_NEAR(2 * circles[1].radius / millimetres_per_point, 2, 1e-9);
  EXPECT_EQ(film.annotations->warnings.at(0), "Overlay 1 has 1 feature with no value in 'when', left out.");
}

TEST_F(DataMarks, APointUnderTheInsetIsCounted) {
  const auto notes = [&](const std::string& corner) {
    return map("size = 4", "inset = { size = 0.4, corner = '" + corner + "' }").annotations->warnings;
  };
  ASSERT_EQ(notes("top-left").size(), 1);
  EXPECT_TRUE(notes("top-left").front().starts_with("1 point lies under"));
  EXPECT_TRUE(notes("top-right").empty());
}

TEST_F(DataMarks, TextGetsOneKeyOfCategoriesAndStaysText) {
  const Film film =
      map("symbol = { field = 'kind', title = 'Site' }, colour = { field = 'kind', ramp = ['#ff0000', "
          "'#0000ff'] }");
  EXPECT_TRUE(text_of(film, "Site"));
  EXPECT_EQ(all_of<Sketch::Text>(film).size(), 3);
  EXPECT_TRUE(text_of(film, "007"));
  EXPECT_NE(to_svg(film.annotations->sketch, "").find("&lt;b&gt;&amp;"), std::string::npos);
  EXPECT_EQ(
      std::ranges::count(all_of<Sketch::Circle>(film), red, [](const auto& one) { return one.pen.fill; }), 3);
  ASSERT_EQ(all_of<Sketch::Lines>(film).size(), 2);
  for (const Sketch::Lines& triangle : all_of<Sketch::Lines>(film)) {
    EXPECT_EQ(triangle.pen.fill, blue);
    EXPECT_NEAR(length_of(triangle), 2 * 6 * millimetres_per_point, 1e-9);
  }
}

TEST_F(DataMarks, AFaultInAFieldIsNamedAndARecipeKeepsEveryKey) {
  EXPECT_TRUE(refused([&] { map("size = { field = 'mag' }"); }, {"sites.csv", "'mag'", "depth", "kind"}));
  EXPECT_TRUE(refused([&] { map("size = { field = 'name' }"); }, {"'name'", "numbers", "'A'"}));
  EXPECT_TRUE(refused([&] { map("colour = { ramp = 'grey' }"); }, {"overlay.colour", "`field`"}));
  EXPECT_TRUE(refused([&] { map("symbol = 'triangel'"); }, {"'triangle'"}));
  const Value written = write_scene(scene(R"([[overlay]]
    file = "sites.csv"
    height = { field = "z", scale = -2 }
    colour = { field = "kind", categories = { "a.b" = "black" } }
    symbol = { field = "size", categories = [1, 3] })"));
  EXPECT_EQ(write_scene(read_scene(written)), written);
}

TEST_F(DataMarks, AreasAndLinesTakeTheirOwnColoursAndASmallAreaShowsInALargeOne) {
  write("sites.csv",
        "WKT,v\n\"POLYGON((500000 4983000,500500 4983000,500500 4983500,500000 4983500,500000 4983000))\",0\n"
        "\"POLYGON((499500 4982500,501500 4982500,501500 4984500,499500 4984500,499500 4982500))\",1\n");
  const std::string colour = "colour = { field = 'v', ramp = ['#ff0000', '#0000ff'], key = false }";
  const std::vector<Sketch::Lines> areas = all_of<Sketch::Lines>(map(colour));
  constexpr double metre = 240 * pixel / 3030;
  EXPECT_EQ(areas.at(0).pen.fill, red);
  EXPECT_NEAR(length_of(areas.at(0)), 2000 * metre, 4 * pixel);
  EXPECT_EQ(areas.at(1).pen.fill, blue);
  EXPECT_NEAR(length_of(areas.at(1)), 10'000 * metre, 8 * pixel);

  write("sites.csv", "x,y,v\n500000,4983000,0\n500500,4983000,1\n500500,4984000,1\n");
  const auto steps = all_of<Sketch::Lines>(
      map(colour + ", join = true, width = { field = 'v', points = [1, 3], key = false }"));
  ASSERT_EQ(steps.size(), 2);
  EXPECT_EQ(steps[0].pen.stroke, blue);
  EXPECT_NEAR(steps[0].pen.width, 3 * millimetres_per_point, 1e-9);
  EXPECT_NEAR(length_of(steps[0]), 1000 * metre, 0.01);
  EXPECT_NEAR(length_of(steps[1]), 500 * metre, 0.01);
}

TEST_F(DataMarks, PointsStandAtTheirOwnHeightAndAreFramed) {
  write("deep.geojson",
        R"({"type": "MultiPoint", "coordinates": [[500500, 4983450, 1], [500500, 4983450, 4]]})");
  const Film film = render(
      scene(
          R"(overlay = [{ file = "deep.geojson", crs = "EPSG:32632", height = { field = "z", scale = -1000 } }]
    camera = { orthographic = true, elevation = 30 })",
          {"view.exaggeration=1"}),
      surveyed());
  const std::vector<Sketch::Circle> dots = all_of<Sketch::Circle>(film);
  ASSERT_EQ(dots.size(), 2);
  EXPECT_NEAR(dots[1].centre.x, dots[0].centre.x, 0.01);
  EXPECT_NEAR(dots[1].centre.y - dots[0].centre.y,
              3000 * std::cos(30 * degree) / film.annotations->scale->per_millimetre, 0.01);
}

TEST_F(DataMarks, CloudHidesAMarkInALandscapeButNotOnABlock) {
  write("sites.csv", "x,y\n500500,4983450\n");
  const auto count = [&](const std::string& cover, const std::string& base) {
    return all_of<Sketch::Circle>(render(scene("overlay = [{ file = 'sites.csv' }]",
                                               {"clouds.coverage=" + cover, "view.base=" + base,
                                                "camera.elevation=80", "image.size=32x24"}),
                                         surveyed()))
        .size();
  };
  EXPECT_EQ(count("0", "landscape"), 1);
  EXPECT_EQ(count("1", "landscape"), 0);
  EXPECT_EQ(count("1", "block"), 1);
}

TEST_F(DataMarks, ItemsKeepToTheirCornerOrSideAndNeverCollide) {
  for (const std::string corner :
       {"top-left", "top-right", "bottom-left", "bottom-right", "top", "bottom", "left", "right"}) {
    const Film film = map(
        fmt::format("corner = '{}', size = {{ field = 'size' }}, colour = {{ field = 'depth' }}", corner),
        fmt::format("label = [{{ text = 'a', corner = '{0}' }}]\nlegend = {{ font-size = 5, north = true, "
                    "north-corner = '{0}', scale = true, scale-corner = '{0}' }}",
                    corner));
    std::vector<PageBox> taken;
    for (const Sketch::Text& text : all_of<Sketch::Text>(film)) {
      const PageBox box = text_box(text.at, text.words, text.style);
      EXPECT_TRUE(film.annotations->sketch.page().holds(box)) << corner << text.words;
      for (const PageBox& other : taken) EXPECT_FALSE(box.overlaps(other)) << corner << text.words;
      taken.push_back(box);
    }
    for (const char* words : {"a", "N", "size", "depth"}) {
      const Point at = box_of(film, words).centre();
      EXPECT_TRUE(!corner.starts_with("top") || at.y < 30) << corner << words;
      EXPECT_TRUE(!corner.starts_with("bottom") || at.y > 30) << corner << words;
      EXPECT_TRUE(!corner.ends_with("left") || at.x < 40) << corner << words;
      EXPECT_TRUE(!corner.ends_with("right") || at.x > 40) << corner << words;
    }
  }
}

TEST_F(DataMarks, ALabelTakesTheSideOfItsPlaceThatItAsksFor) {
  const Film film =
      map("size = 0", "label = [{ text = 'Camp', at = [500900, 4984200], corner = 'bottom-left' }]");
  const Point dot = all_of<Sketch::Circle>(film).at(0).centre;
  EXPECT_LT(box_of(film, "Camp").right, dot.x);
  EXPECT_GT(box_of(film, "Camp").top, dot.y);
}

}  // namespace
}  // namespace scarp::test
