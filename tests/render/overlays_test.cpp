#include "scarp/core/drawing/type.hpp"
#include "scarp/render/marks/page_projector.hpp"
#include "scarp/tests/render/marked.hpp"

namespace scarp::test {
namespace {

constexpr const char* wgs84 =
    R"(GEOGCS["WGS 84",DATUM["WGS_1984",SPHEROID["WGS 84",6378137,298.257223563]],PRIMEM["Greenwich",0],UNIT["degree",0.0174532925199433]])";

/// Where the red of a drape is, in pixels.
Point red_dot(const Image& albedo) {
  Image redness = albedo;
  for (Rgba& pixel : redness.values()) pixel.green = std::max(pixel.red - pixel.green - 0.05f, 0.f);
  return centroid(redness);
}

TEST_F(MarksTest, AMarkerAndADrapeFromOtherSystemsLandWithinAPixelInEveryView) {
  // Both are at 9° E 45° N: the marker in Web Mercator, and the drape's one cell in degrees.
  write("marker.csv", "x,y\n1001875.417,5621521.486\n");
  const std::string tables = R"(
    overlay = [{ file = "marker.csv", crs = "EPSG:3857" }]
    drape = { file = "spot.asc", ramp = ["#ff0000", "#ff0000"], range = [0, 2] })";
  const auto check = [&](const Terrain& terrain, double cell, std::initializer_list<std::string> changes) {
    write("spot.asc", "ncols 2\nnrows 2\nxllcorner " + std::to_string(9 - cell) + "\nyllcorner " +
                          std::to_string(45 - cell) + "\ncellsize " + std::to_string(cell) + "\n1 1\n1 1\n");
    write("spot.prj", wgs84);
    Scene made = scene(tables, changes);
    made.image.layers.albedo = true;
    const Film film = render(made, terrain);
    const Point marker = all_of<Sketch::Circle>(film).at(0).centre;
    EXPECT_NEAR(marker.x / pixel, red_dot(film.albedo).x, 1) << *changes.begin();
    EXPECT_NEAR(marker.y / pixel, red_dot(film.albedo).y, 1) << *changes.begin();
    return marker;
  };
  // 1015 m and 2015 m into a map of 3030 m, which is 240 pixels wide and starts at 40.
  const Point on_map = check(surveyed(), 0.001, {"view.kind=map"});
  EXPECT_NEAR(on_map.x / pixel, 40 + 240 * 1015.0 / 3030, 0.01);
  EXPECT_NEAR(on_map.y / pixel, 240 * 2015.0 / 3030, 0.01);
  check(surveyed(), 0.001, {"view.kind=raking"});
  check(surveyed(), 0.001, {"view.kind=map", "legend.axes=true", "legend.scale=true"});
  check(surveyed(), 0.001, {"camera.azimuth=200"});
  check(surveyed(), 0.001, {"view.base=landscape", "camera.elevation=30"});
  check(surveyed(), 0.001, {"view.kind=wireframe", "wireframe.shaded=true"});
  const Terrain planet = sphere(128, [](double, double) { return 0; });
  check(planet, 3, {"view.kind=globe", "view.longitude=-20"});
  check(planet, 3, {"view.projection=mollweide", "view.kind=map", "view.longitude=60"});
}

TEST_F(MarksTest, AWedgeHidesAnExactLengthOfALineAndAreaOfAShape) {
  // A ridge 0.4 high along y = 0, seen from the south at 30°, hides the ground as far as y = 0.4 / tan 30°.
  const Terrain wedge =
      plane(201, [](double /*x*/, double y) { return std::max(0.0, 1 - std::abs(y) / 0.2); });
  write("line.csv", "x,y\n0.1,0.3\n0.1,0.95\n");
  write("area.csv", "WKT,name\n\"POLYGON((-0.5 0.3,0 0.3,0 0.95,-0.5 0.95,-0.5 0.3))\",a\n");
  const Film film = render(scene(R"(
    overlay = [{ file = "line.csv", join = true }, { file = "area.csv", width = 0 }]
    view = { base = "none", relief = 0.4 }
    camera = { orthographic = true, azimuth = 180, elevation = 30 })"),
                           wedge);
  const double millimetres = 1 / film.annotations->scale->per_millimetre;
  const double showing = (0.95 - 0.4 / std::tan(30 * degree)) * std::sin(30 * degree) * millimetres;
  const std::vector<Sketch::Lines> paths = all_of<Sketch::Lines>(film);
  EXPECT_NEAR(length_of(paths.at(0)), showing, 0.1 * pixel);
  EXPECT_NEAR(length_of(paths.at(1)), 2 * (showing + 0.5 * millimetres), 5 * pixel);
}

TEST_F(MarksTest, ALineCrossesTheDatelineTheShortWay) {
  write("hop.geojson", R"({"type": "LineString", "coordinates": [[171, 0], [-171, 0]]})");
  const Film film =
      render(scene("overlay = [{ file = 'hop.geojson' }]", {"view.kind=map", "image.size=360x180"}),
             sphere(64, [](double, double) { return 0; }));
  const Sketch::Lines path = all_of<Sketch::Lines>(film).at(0);
  for (const Polyline& run : path.lines) {
    for (const Point at : run) EXPECT_GT(std::abs(at.x / pixel - 180), 170.9);
  }
  EXPECT_NEAR(length_of(path), 18 * pixel, 0.1 * pixel);
}

TEST_F(MarksTest, AnAreaAcrossTheDatelineKeepsItsShapeAndItsHole) {
  write("box.geojson", R"({"type": "Polygon", "coordinates": [
    [[160, 10], [-150, 10], [-150, 40], [160, 40], [160, 10]],
    [[-170, 20], [-160, 20], [-160, 30], [-170, 30], [-170, 20]]]})");
  const Film film = render(scene("overlay = [{ file = 'box.geojson' }]",
                                 {"view.kind=map", "view.longitude=150", "image.size=360x180"}),
                           sphere(64, [](double, double) { return 0; }));
  const std::vector<Sketch::Lines> paths = all_of<Sketch::Lines>(film);
  EXPECT_NEAR(length_of(paths.at(0)), 200 * pixel, 5 * pixel);
  EXPECT_NEAR(length_of(paths.at(1)), 200 * pixel, 0.1 * pixel);
}

TEST_F(MarksTest, AFaultInAnOverlayOrALabelIsNamed) {
  write("here.csv", "lon,lat,name\n9,45,a\n");
  const auto fault = [&](const std::string& tables, std::initializer_list<std::string> phrases) {
    return refused([&] { render(scene(tables), surveyed()); }, phrases);
  };
  EXPECT_TRUE(fault("overlay = [{ file = 'here.csv', label = 'nmae' }]", {"field 'nmae'", "'name'"}));
  EXPECT_TRUE(fault("overlay = [{ file = 'here.csv', layer = 'roads' }]", {"layer 'roads'"}));
  EXPECT_TRUE(fault("overlay = [{ width = 2 }]", {"overlay.1", "file"}));
  EXPECT_TRUE(fault("overlay = { width = 2 }", {"overlay needs `file`"}));
  EXPECT_TRUE(fault("label = [{ text = 'a', at = [0, 0] }]", {"label.1.at", "off the terrain"}));
  EXPECT_TRUE(fault("legend = { north = true, font = 'No Such Face' }", {"No Such Face", "legend.font"}));
  EXPECT_TRUE(fault("legend = { axes = true, font-size = 60 }", {"too little room"}));
}

TEST_F(MarksTest, PointsThatAreNotDrawnAreNamed) {
  write("sites.csv", "x,y,name\n500500,4983450,Seen\n499010,4984940,Corner\n-500500,4983450,Typo\n");
  const Film film =
      render(scene("overlay = [{ file = 'sites.csv', label = 'name' }]", {"view.kind=map", "camera.zoom=3"}),
             surveyed());
  EXPECT_EQ(film.annotations->warnings,
            (std::vector<std::string>{"Overlay 1 has 1 point off the terrain: Typo.",
                                      "Overlay 1 has 1 point hidden or out of the picture: Corner."}));
}

TEST_F(MarksTest, TheNamesOfTouchingDotsEachHaveALeaderFromTheirOwn) {
  write("sites.csv", "x,y,name\n500500,4983450,A\n500550,4983450,B\n");
  const Film film =
      render(scene("overlay = [{ file = 'sites.csv', label = 'name' }]", {"view.kind=map"}), surveyed());
  const std::vector<Sketch::Circle> dots = all_of<Sketch::Circle>(film);
  std::vector<int> owners;
  for (const Sketch::Lines& path : all_of<Sketch::Lines>(film)) {
    if (path.lines.empty() || path.pen.stroke != black_ink) continue;
    const auto gap = [&](int dot) {
      return distance_between(dots.at(dot).centre, path.lines.front().front());
    };
    owners.push_back(gap(0) < gap(1) ? 0 : 1);
  }
  EXPECT_EQ(owners, (std::vector{0, 1}));
}

TEST_F(MarksTest, AKeyAContourIntervalAndAHeightTitleAreAsGiven) {
  write("sites.csv", "x,y\n500500,4983450\n");
  const std::string tables =
      "overlay = [{ file = 'sites.csv', title = 'Cores' }]\n"
      "legend = { colours = true, height-title = 'Elevation' }";
  const Film film = render(
      scene(tables, {"view.kind=map", "surface.style=grey", "surface.contour-interval=40"}), surveyed());
  for (const char* words : {"Cores", "Elevation (m)", "Contour interval 40 m", "1200"})
    EXPECT_TRUE(text_of(film, words)) << words;
  const std::vector<Sketch::Circle> dots = all_of<Sketch::Circle>(film);
  ASSERT_EQ(dots.size(), 2);
  EXPECT_EQ(dots[1].radius, dots[0].radius);
  EXPECT_EQ(dots[1].pen.fill, dots[0].pen.fill);
  EXPECT_TRUE(
      refused([&] { render(scene("", {"surface.contour-interval=0.01"}), surveyed()); }, {"1000 lines"}));
}

TEST_F(MarksTest, CrowdedLabelsNeverCollideAndThoseLeftOutAreCounted) {
  std::string table = "x,y,name\n";
  for (int i = 0; i < 40; ++i) {
    table += std::to_string(500'300 + 97 * i % 400) + "," + std::to_string(4'983'200 + 61 * i % 400) +
             ",Site " + std::to_string(i) + "\n";
  }
  write("sites.csv", table);
  const Film film =
      render(scene("overlay = [{ file = 'sites.csv', label = 'name' }]", {"view.kind=map"}), surveyed());
  std::vector<PageBox> taken;
  for (const Sketch::Circle& dot : all_of<Sketch::Circle>(film)) {
    taken.push_back(PageBox{dot.centre.x, dot.centre.y, dot.centre.x, dot.centre.y}.grown(dot.radius));
  }
  const std::vector<Sketch::Text> texts = all_of<Sketch::Text>(film);
  for (const Sketch::Text& text : texts) {
    const PageBox box = text_box(text.at, text.words, text.style);
    for (const PageBox& other : taken) EXPECT_FALSE(box.overlaps(other)) << text.words;
    taken.push_back(box);
  }
  EXPECT_GE(texts.size(), 8);
  EXPECT_TRUE(
      film.annotations->warnings.at(0).starts_with(std::to_string(40 - texts.size()) + " of 40 labels"));
}

}  // namespace
}  // namespace scarp::test
