#include <algorithm>
#include <set>

#include "scarp/core/provenance.hpp"
#include "scarp/tests/render/marked.hpp"

namespace scarp::test {
namespace {

/// Degrees clockwise from straight up the page.
double bearing_of_arrow(const Film& film) {
  const std::vector<Sketch::Lines> paths = all_of<Sketch::Lines>(film);
  const Polyline& arrow =
      std::ranges::find(paths, black_ink, [](const auto& path) { return path.pen.fill; })->lines.at(0);
  return std::atan2(arrow[0].x - arrow[2].x, arrow[2].y - arrow[0].y) / degree;
}

/// The line of the last scale bar: a stroke and its two end ticks.
Polyline scale_line(const Film& film) {
  const std::vector<Sketch::Lines> paths = all_of<Sketch::Lines>(film);
  return std::find_if(paths.rbegin(), paths.rend(), [](const auto& path) { return path.lines.size() == 3; })
      ->lines[0];
}

TEST_F(MarksTest, NorthTurnsWithTheCameraAndWithTheMeridians) {
  const auto bearing = [&](const Terrain& terrain, std::initializer_list<std::string> changes) {
    return bearing_of_arrow(render(scene("legend.north = true", changes), terrain));
  };
  const Terrain on_meridian = surveyed(498'500);
  EXPECT_NEAR(bearing(on_meridian, {"view.kind=map"}), 0, 0.01);
  EXPECT_NEAR(bearing(on_meridian, {"camera.azimuth=90", "camera.elevation=40"}), 90, 0.05);
  // From the south-west, north is 45° to the left on the ground, which is foreshortened by sin 30°.
  EXPECT_NEAR(bearing(on_meridian, {"camera.azimuth=225", "camera.elevation=30"}), -std::atan(2) / degree,
              0.05);

  // Meridians lean towards the central one by atan(tan Δλ sin φ).
  const Terrain east = surveyed(735'000);
  const LonLat centre = *MapFrame(east).lon_lat_of({50, 50});
  const double convergence =
      std::atan(std::tan((centre.lon - 9) * degree) * std::sin(centre.lat * degree)) / degree;
  EXPECT_NEAR(convergence, 2.12, 0.02);
  EXPECT_NEAR(bearing(east, {"view.kind=map"}), -convergence, 0.01);
  EXPECT_NEAR(bearing(east, {"camera.azimuth=150", "camera.elevation=90"}), 30 - convergence, 0.05);
}

TEST_F(MarksTest, AScaleBarIsAsLongAsTheGroundItNames) {
  // Two markers 500 m apart, east and west, under a camera that looks north.
  write("pair.csv", "x,y\n500000,4983000\n500500,4983000\n");
  const std::string tables = "legend.scale = true\noverlay = [{ file = 'pair.csv' }]";
  Terrain level = surveyed();
  std::ranges::fill(level.heights.values(), 0);
  for (const char* view : {"view.kind=map", "camera.orthographic=true"}) {
    const Film film = render(scene(tables, {view, "camera.azimuth=180"}), level);
    const std::vector<Sketch::Circle> dots = all_of<Sketch::Circle>(film);
    const double metres = text_of(film, "1 km") ? 1000 : text_of(film, "500 m") ? 500 : 0;
    EXPECT_NEAR(scale_line(film)[1].x - scale_line(film)[0].x,
                (dots.at(1).centre.x - dots.at(0).centre.x) * metres / 500, 0.005)
        << view;
  }

  // In perspective, level ground that is d below the horizon on the page is at h cos(pitch) / d a millimetre.
  const Film film = render(
      scene("legend.scale = true\ncamera = { position = [0, -3, 1], look_at = [0, 0, 0], fov = 30 }"), level);
  const Polyline bar = scale_line(film);
  const double pitch = std::atan(1.0 / 3);
  const double horizon = 30 - 30 / std::tan(15 * degree) * std::tan(pitch);
  const double metres = (bar[1].x - bar[0].x) * 1500 / std::cos(pitch) / (bar[0].y - horizon);
  EXPECT_NEAR(metres, 500, 0.5);
  EXPECT_TRUE(text_of(film, "500 m"));
}

TEST_F(MarksTest, TicksStandAtTheirCoordinatesAndTheFigureKeepsItsSize) {
  write("marker.csv", "lon,lat\n9,45\n");
  const std::string tables = "legend = { axes = true, colours = true }\noverlay = [{ file = 'marker.csv' }]";
  for (const auto& [coordinates, label] : {std::pair{"own", "500000"}, {"degrees", "9.00°E"}}) {
    const Film film = render(scene(tables, {"view.kind=map", "surface.style=hypsometric",
                                            std::string("legend.coordinates=") + coordinates}),
                             surveyed());
    EXPECT_NEAR(text_of(film, label).value().at.x, all_of<Sketch::Circle>(film).at(0).centre.x, 0.1 * pixel);
    EXPECT_TRUE(text_of(film, "Height (m)") && text_of(film, "1200"));
    EXPECT_EQ(film.radiance.size(), (Size{320, 240}));
    EXPECT_FALSE(film.georeference);
  }
  const Film block = render(scene("legend.axes = true\nview.exaggeration = 2.5"), surveyed());
  for (const char* words :
       {"Easting (m)", "Northing (m)", "Height (m)", "1000", "Vertical exaggeration 2.5× · EPSG:32632"}) {
    EXPECT_TRUE(text_of(block, words)) << words;
  }
  const Film world =
      render(scene("legend.axes = true\nview.kind = 'map'"), sphere(64, [](double, double) { return 0; }));
  const double equator = text_of(world, "0°").value().at.y;
  EXPECT_NEAR(equator - text_of(world, "60°N").value().at.y, text_of(world, "60°S").value().at.y - equator,
              0.01);
}

TEST_F(MarksTest, ContoursLieAtRoundHeightsAndAreLabelledFromVersion2) {
  const Film film = render(scene("view.kind = 'map'", {"surface.contours=3"}), surveyed());
  // 1100 m is 1015 m into a map of 3030 m, which is 240 pixels wide and starts at 40.
  const double x = (40 + 240 * 1015.0 / 3030) * pixel;
  const std::vector<Sketch::Lines> paths = all_of<Sketch::Lines>(film);
  EXPECT_TRUE(
      std::ranges::any_of(paths, [&](const auto& path) { return std::abs(path.lines[0][0].x - x) < 0.01; }));
  const Sketch::Text label = text_of(film, "1100").value();
  EXPECT_NEAR(label.at.x - label.style.half_height(), x, 0.01);
  EXPECT_TRUE(text_of(film, "Contour interval 100 m"));
  EXPECT_TRUE(all_of<Sketch::Text>(
                  render(scene("view.kind = 'map'", {"surface.contours=3", "version=1"}), surveyed()))
                  .empty());
}

TEST_F(MarksTest, AWireframeIsLinesAloneWithItsBaseHeavier) {
  const std::string from_above = R"(
    view = { kind = "wireframe", base = "none" }
    camera = { orthographic = true, azimuth = 180, elevation = 90 }
    wireframe = { cells = 8, base-width = 5 })";
  Terrain squares = plane(65, [](double x, double y) { return x * y; });
  squares.tilings = {{CellShape::square, {0, 0}, {32, 0}}, {CellShape::square, {0, 0}, {8, 0}}};
  const Film film = render(scene(from_above), squares);
  const Sketch::Lines base = all_of<Sketch::Lines>(film).at(1);
  EXPECT_NEAR(length_of(base), 6 * 2 / film.annotations->scale->per_millimetre, 0.05);
  EXPECT_DOUBLE_EQ(base.pen.width, 0.4);
  save(film, scene(from_above), folder_ / "a.svg");
  EXPECT_EQ(read_file(folder_ / "a.svg").find("<image"), std::string::npos);

  // No row of triangles runs just inside the edge, where it would double the outline.
  for (const char* cells : {"wireframe.cells=8", "wireframe.cells=16", "wireframe.cells=32"}) {
    const Film triangles = render(scene(from_above, {"terrain.algorithm=triangle", cells}));
    std::set<double> rows;
    const Sketch::Lines wires = all_of<Sketch::Lines>(triangles).at(0);
    for (const Polyline& line : wires.lines) {
      for (std::size_t i = 1; i < line.size(); ++i) {
        if (std::abs(line[i].y - line[i - 1].y) < 0.01) rows.insert(std::round(line[i].y / pixel));
      }
    }
    const double spacing = (*rows.rbegin() - *rows.begin()) / static_cast<double>(rows.size() - 1);
    for (auto row = std::next(rows.begin()); row != rows.end(); ++row)
      EXPECT_GT(*row - *std::prev(row), 0.4 * spacing) << cells;
  }
}

TEST_F(MarksTest, VectorFilesCarryTheirRecipeAndTheDigestOfEachOverlay) {
  write("line.csv", "x,y\n0,0\n0.5,0.5\n");
  const Scene made =
      scene("overlay = [{ file = 'line.csv', join = true }]\nlabel = [{ text = 'Top', at = 'summit' }]",
            {"image.monochrome=true"});
  for (const char* name : {"a.pdf", "a.svg"}) {
    render_to_file(made, folder_ / name);
    const Provenance provenance = read_provenance(folder_ / name);
    EXPECT_EQ(provenance.input_digests.at(0).value, Value(file_digest(folder_ / "line.csv")));
    render_to_file(read_scene(provenance.scene), folder_ / (std::string("again-") + name));
    EXPECT_TRUE(read_file(folder_ / name) == read_file(folder_ / (std::string("again-") + name))) << name;
  }
  const Image grey = develop(render(made), made);
  EXPECT_TRUE(std::ranges::all_of(
      grey.values(), [](const Rgba& colour) { return std::abs(colour.red - colour.blue) < 1e-4; }));
}

}  // namespace
}  // namespace scarp::test
