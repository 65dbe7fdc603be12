// Regions in other projections and on globes, and the numbers on their figures.
#include "scarp/core/drawing/type.hpp"
#include "scarp/core/geo/reprojection.hpp"
#include "scarp/core/height_file.hpp"
#include "scarp/render/jobs/ground.hpp"
#include "scarp/render/maths/vectors.hpp"
#include "scarp/tests/render/marked.hpp"

namespace scarp {
namespace {

using namespace test;

constexpr double web_radius = 6378137;

MapPoint web_mercator(LonLat place) {
  return {web_radius * place.lon * degree, web_radius * std::asinh(std::tan(place.lat * degree))};
}

/// 64 cells square, from 9° to 25° E and 38° to 54° N. Its height in metres is 100 times its latitude.
Terrain europe(const std::string& crs = "EPSG:4326") {
  Terrain terrain = plane(64, [](double /*x*/, double y) { return 100 * (46 + 7.875 * y); });
  terrain.georeference = {9, 54, 0.25, 0.25, crs, true};
  terrain.cell_size = CellSize{19366, 27788};
  return terrain;
}

class Regions : public MarksTest {
 protected:
  Film drawn(const Terrain& terrain, std::initializer_list<std::string> changes,
             const std::string& tables = "") {
    write_height_file(folder_ / "ground.tif", terrain);
    Value settings = parse_toml(tables, {.folder = folder_.path()});
    settings.merge(source_settings(folder_ / "ground.tif"));
    settings.merge(
        parse_toml("view = { kind = 'map', shading = 0 }\nimage = { size = 320, dpi = 101.6, samples = 1, "
                   "bounces = 1 }"));
    for (const std::string& change : changes) apply_assignment(settings, change);
    return render(read_scene(settings));
  }

  /// In pixels, of the one label's dot.
  static Point dot_of(const Film& film) {
    const auto dots = all_of<Sketch::Circle>(film);
    EXPECT_EQ(dots.size(), 1);
    return {dots.at(0).centre.x / pixel, dots.at(0).centre.y / pixel};
  }

  static std::string label_at(double lon, double lat) {
    return "[[label]]\ntext = 'P'\nat = { lon = " + std::to_string(lon) + ", lat = " + std::to_string(lat) +
           " }\n";
  }
};

TEST(Reprojection, FollowsMercatorsFormulaBothWays) {
  const MapFrame degrees(europe());
  const MapFrame metres({1e6, 7.2e6, 1e4, 1e4, "EPSG:3857"}, {180, 270});
  const Reprojection there(degrees, metres);
  const Reprojection back(metres, degrees);
  for (const LonLat place : {LonLat{9.1, 53.9}, {17.03, 46.2}, {24.9, 38.3}, {40, 10}}) {
    const Point sample = *degrees.sample_at(place);
    const Point exact = metres.sample_at(web_mercator(place));
    // An eighth of the curvature times the square of a lattice cell.
    EXPECT_NEAR(there(sample)->x, exact.x, 1e-3);
    EXPECT_NEAR(there(sample)->y, exact.y, 1e-3);
    EXPECT_NEAR(back(exact)->y, sample.y, 1e-3);
  }
}

TEST_F(Regions, AMapInAnotherSystemHasEachHeightAtItsPlace) {
  const Film film =
      drawn(europe(), {"view.projection=EPSG:3857", "image.layers=depth", "view.relief=1"}, label_at(12, 50));
  const MapFrame pixels(film.georeference.value(), film.radiance.size());
  EXPECT_EQ(pixels.crs_name(), "EPSG:3857");
  EXPECT_NEAR(pixels.bounds().north, web_mercator({0, 54}).y, 1);
  EXPECT_NEAR(pixels.bounds().south, web_mercator({0, 38}).y, 1);
  const Point exact = pixels.sample_at(web_mercator({12, 50}));
  EXPECT_NEAR(dot_of(film).x, exact.x + 0.5, 0.01);
  EXPECT_NEAR(dot_of(film).y, exact.y + 0.5, 0.01);
  for (const int row : {20, 160, 300}) {
    const double latitude =
        std::atan(std::sinh(pixels.coordinates_of({0, 1. * row}).y / web_radius)) / degree;
    EXPECT_NEAR(film.depth(160, row).red, (53.875 - latitude) / 15.75, 1e-4);
  }
  EXPECT_EQ(film.radiance(10, 160).alpha, 0);
}

TEST_F(Regions, FillThePictureInSystemsWhoseRoundTripsAreNotExact) {
  for (const char* code : {"EPSG:3035", "EPSG:27700", "EPSG:3413"}) {
    const Film film = drawn(europe(), {std::string("view.projection=") + code});
    const MapFrame pixels(film.georeference.value(), film.radiance.size());
    for (const LonLat corner : {LonLat{9.3, 38.3}, {24.7, 38.3}, {9.3, 53.7}, {24.7, 53.7}}) {
      const Point at = pixels.sample_at(corner).value();
      ASSERT_TRUE(pixels.covers(at)) << code;
      EXPECT_EQ(film.radiance(std::lround(at.x), std::lround(at.y)).alpha, 1) << code;
    }
    EXPECT_GT(mean(film.radiance, &Rgba::alpha), 0.4) << code;
  }
}

TEST_F(Regions, GradsAreNotLabelledAsDegrees) {
  const Film film = drawn(europe(), {"view.projection=EPSG:4807", "legend.axes=true"});
  EXPECT_TRUE(text_of(film, "Northing (grad)") && text_of(film, "55"));
  EXPECT_FALSE(text_of(film, "55°N"));
}

TEST_F(Regions, APolarCapHasItsPoleAndNoNorthArrow) {
  Terrain cap = europe();
  cap.georeference = {-180, 90, 360. / 64, 0.25, "EPSG:4326", true};
  for (const char* projection : {"view.projection=EPSG:3413", "view.projection=stereographic"}) {
    const Film film = drawn(cap, {projection, "legend.north=true"}, label_at(0, 90));
    EXPECT_TRUE(text_of(film, "P") && !text_of(film, "N")) << projection;
  }
}

TEST_F(Regions, OneThatAProjectionsEdgeWouldTearIsRefused) {
  Terrain fiji = europe();
  fiji.georeference->west = 172;
  EXPECT_TRUE(refused([&] { drawn(fiji, {"view.projection=EPSG:3857"}); }, {"in two", "mercator"}));
  EXPECT_TRUE(text_of(drawn(fiji, {"legend.scale=true"}), "at the centre"));
}

TEST_F(Regions, ANamedProjectionIsFramedInDegreesWithATrueScale) {
  const Film film = drawn(
      europe(),
      {"view.projection=mercator", "legend.axes=true", "camera.zoom=4", "camera.aim={ lon = 12, lat = 52 }"},
      label_at(12, 52));
  const auto parallel = text_of(film, "52°N");
  ASSERT_TRUE(parallel && text_of(film, "12°E"));
  EXPECT_NEAR(parallel->at.y / pixel, dot_of(film).y, 0.05);
  EXPECT_FALSE(text_of(film, "46°N"));
  // A degree of longitude at 52° is 68,678 m on WGS 84.
  const double degree_on_page = text_of(film, "13°E")->at.x - text_of(film, "12°E")->at.x;
  EXPECT_NEAR(film.annotations->scale->per_millimetre * degree_on_page, 68678, 30);
}

TEST_F(Regions, AGridCrossesTheMapAtEachTickAndNowhereElse) {
  const auto lines = [&](const char* grid) {
    return all_of<Sketch::Lines>(drawn(surveyed(), {"legend.axes=true", grid}));
  };
  const Film film = drawn(surveyed(), {"legend.axes=true", "legend.grid=true"});
  const double side = 3030 / film.annotations->scale->per_millimetre;
  std::vector<double> eastings;
  int northings = 0;
  for (const Sketch::Lines& path : lines("legend.grid=true")) {
    if (path.pen.opacity == 1 || path.lines.empty()) continue;
    EXPECT_NEAR(length_of(path), side, 0.1);
    const Polyline& line = path.lines.front();
    if (std::abs(line.front().x - line.back().x) < 1e-3) {
      eastings.push_back(line.front().x);
    } else {
      ++northings;
    }
  }
  ASSERT_GE(eastings.size(), 3);
  EXPECT_GE(northings, 3);
  const double middle = text_of(film, "500000")->at.x;
  EXPECT_TRUE(std::ranges::any_of(eastings, [&](double x) { return std::abs(x - middle) < 1e-3; }));
  EXPECT_EQ(lines("legend.grid=true").size() - lines("legend.grid=false").size(),
            eastings.size() + northings);
}

TEST_F(Regions, ASystemThatCannotShowTheTerrainIsRefusedByName) {
  const Terrain mars = europe("+proj=longlat +R=3396190");
  EXPECT_TRUE(
      refused([&] { drawn(europe(), {"view.projection=EPSG:2065"}); }, {"view.projection", "runs west"}));
  EXPECT_TRUE(refused([&] { drawn(mars, {"view.projection=EPSG:3035"}); }, {"view.projection", "radius"}));
  EXPECT_TRUE(drawn(mars, {"view.projection=+proj=laea +lon_0=17 +lat_0=46"}).georeference);
  EXPECT_TRUE(refused([&] { drawn(europe(), {"view.projection=+proj=ortho +lon_0=-163 +lat_0=-46"}); },
                      {"view.projection", "outside"}));
  EXPECT_TRUE(refused([&] { drawn(europe(), {"view.projection=EPSG:1"}); }, {"view.projection"}));
  for (const char* view : {"view.kind=map", "view.kind=globe"})
    EXPECT_TRUE(refused(
        [&] {
          drawn(mars, {view, "sun.time=2024-06-21T03:00Z"});
        },
        {"sun.time", "another planet"}));
}

TEST_F(Regions, OnAGlobeARegionTakesItsOwnShareOfTheDisc) {
  const auto coloured_share = [&](const std::string& longitude, const std::string& latitude) {
    const Image albedo =
        drawn(europe(), {"view.kind=globe", "camera.orthographic=true", "image.layers=albedo",
                         "surface.ramp=['#ff0000', '#ff0000']", longitude, latitude})
            .albedo;
    const auto count = [&](auto holds) {
      return static_cast<double>(std::ranges::count_if(albedo.values(), holds));
    };
    return count([](const Rgba& at) { return at.red > 0.5 + at.green; }) /
           count([](const Rgba& at) { return at.alpha > 0.5; });
  };
  // Its solid angle, foreshortened by under 1%, over the disc's π.
  const double share = 16 * degree * (std::sin(54 * degree) - std::sin(38 * degree)) / std::numbers::pi;
  EXPECT_NEAR(coloured_share("view.longitude=17", "view.latitude=46"), share, 0.04 * share);
  EXPECT_EQ(coloured_share("view.longitude=-163", "view.latitude=-46"), 0);
}

TEST_F(Regions, AnAimIsAtTheCentreOfEveryKindOfWorldMap) {
  const Terrain world = sphere(64, [](double latitude, double /*longitude*/) { return latitude; });
  for (const std::string projection :
       {"robinson", "+proj=laea +lon_0=90 +lat_0=30", "+proj=robin +lon_0=150", "EPSG:3857"}) {
    const Film film =
        drawn(world, {"view.projection=" + projection, "camera.aim={ lon = 100, lat = 40 }", "camera.zoom=5"},
              label_at(100, 40));
    EXPECT_NEAR(dot_of(film).x, 160, 0.01) << projection;
    EXPECT_NEAR(dot_of(film).y, 160, 0.01) << projection;
  }
}

TEST(NumberLabel, KeepsEveryDigitOfItsStep) {
  EXPECT_EQ(number_label(7.5, 2.5), "7.5");
  EXPECT_EQ(number_label(-0.75, 0.25), "−0.75");
  EXPECT_EQ(number_label(37.5, 12.5), "37.5");
  EXPECT_EQ(number_label(3 * 0.1, 0.1), "0.3");
  EXPECT_EQ(number_label(2000, 500), "2000");
}

TEST_F(Regions, TheSeaFloorHasContoursAndTheirIntervalIsStated) {
  const Terrain shelf = plane(65, [](double x, double /*y*/) { return x > 0 ? 10 * x : 1000 * x; });
  const Film film = drawn(shelf, {"water.level=0", "surface.contours=4", "legend.scale=true"});
  EXPECT_TRUE(text_of(film, "−400") && text_of(film, "4"));
  EXPECT_TRUE(text_of(film, "Contour interval 2, and 200 under the sea"));
}

TEST_F(Regions, WaterOnABlockHasTheColourOfItsDepthOnTheBar) {
  const Terrain slope = plane(65, [](double x, double /*y*/) { return 100 * x; });
  for (const int sea : {50, 200}) {
    const Film film = drawn(
        slope, {"view.kind=mountain", "camera.elevation=90", "camera.azimuth=180", "camera.orthographic=true",
                "image.layers=albedo", "water.level=" + std::to_string(sea)});
    const ColourBar& bar = film.annotations->colour_bars.at(0);
    ASSERT_EQ(bar.low, -100);
    // The middle of the picture is at a height of 0, and so at the middle of the bar. One stop is its error.
    EXPECT_NEAR(film.albedo(160, 160).green, linear(bar.colours[bar.colours.size() / 2]).y, 0.006);
  }
}

TEST_F(Regions, RoundedHeightsThatCrossZeroAreNoSea) {
  const auto has_sea = [&](const std::function<double(double x, double y)>& height) {
    Terrain terrain = plane(65, height);
    write_height_file(folder_ / "low.tif", terrain);
    return scene_sea_level(read_scene(source_settings(folder_ / "low.tif")), terrain).has_value();
  };
  EXPECT_FALSE(has_sea([](double x, double /*y*/) { return std::round(8 * x); }));
  EXPECT_FALSE(has_sea([](double x, double /*y*/) { return 5 * std::round(4 * x); }));
  EXPECT_TRUE(
      has_sea([](double x, double /*y*/) { return x < 0 ? 0 : std::round(20 * x - 3); }));  // A polder.
}

}  // namespace
}  // namespace scarp
