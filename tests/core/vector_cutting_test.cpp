#include <algorithm>
#include <numbers>

#include "scarp/tests/core/vector_fixtures.hpp"

namespace scarp::test {
namespace {

using Path = std::vector<Point>;

constexpr double radius = 6378137;
constexpr double degree = std::numbers::pi / 180;

Path box(double west, double south, double east, double north) {
  return {{west, south}, {east, south}, {east, north}, {west, north}, {west, south}};
}

/// Round the planet in steps of 30°, from `start`.
Path parallel(double latitude, double start) {
  Path ring;
  for (int step = 0; step <= 12; ++step) ring.push_back({start + 30 * (step % 12), latitude});
  return ring;
}

std::string wkt_row(const std::string& name, const std::string& type, const Path& path) {
  std::vector<std::string> vertices;
  for (const Point at : path) vertices.push_back(fmt::format("{} {}", at.x, at.y));
  const std::string list = fmt::format("({})", fmt::join(vertices, ","));
  return fmt::format("{};{} {}\n", name, type, type == "POLYGON" ? "(" + list + ")" : list);
}

/// 100 samples square, about a middle.
MapFrame frame_of(const std::string& crs, double x, double y, double width, double height) {
  return {{x - width / 2, y + height / 2, width / 100, height / 100, crs, crs == "EPSG:4326"}, {100, 100}};
}

std::vector<MapFrame> world_maps() {
  std::vector<MapFrame> maps = {world_frame(), frame_of("EPSG:4326", 180, 0, 360, 180)};
  for (const std::string name :
       {"moll +lon_0=150", "robin", "igh", "laea +lat_0=-60", "ortho +lat_0=-50 +lon_0=170"})
    maps.push_back(frame_of(fmt::format("+proj={} +R={}", name, radius), 0, 0, 6.4 * radius, 4 * radius));
  return maps;
}

class VectorCutting : public VectorTest {
 protected:
  OverlayFeatures carried(const std::string& rows, const MapFrame& frame,
                          const char* crs = "EPSG:4326") const {
    return read("layer.csv", "name;WKT\n" + rows, {.field = "name", .crs = crs}, frame);
  }

  static bool holds(const OverlayFeatures& found, Point sample) {
    return found.holders_of({&sample, 1}).front() >= 0;
  }
};

TEST_F(VectorCutting, FarCountriesLeaveNoMarkOnARegionInAnySystem) {
  const std::string far = wkt_row("Equator", "POLYGON", box(95, -5, 105, 5)) +
                          wkt_row("Behind", "POLYGON", box(175, 30, -160, 60)) +
                          wkt_row("Antipode", "POLYGON", box(-178, -55, -160, -40)) +
                          wkt_row("Ice", "POLYGON", parallel(-70, -165));
  for (const MapFrame& frame :
       {frame_of("EPSG:32632", 5e5, 52e5, 3e5, 3e5), frame_of("EPSG:2056", 266e4, 119e4, 3e5, 3e5),
        frame_of("EPSG:4326", 5, 50, 60, 40), frame_of("EPSG:3413", 3e6, -3e6, 3e6, 3e6)}) {
    const OverlayFeatures found = carried(far + wkt_row("Near", "POLYGON", box(8, 46.5, 9, 47.5)), frame);
    ASSERT_EQ(found.features.size(), 1) << frame.crs_name();
    EXPECT_EQ(found.notes.front(), "has 4 areas off the terrain: Equator, Behind, Antipode, Ice.");
    EXPECT_TRUE(holds(found, frame.sample_at(LonLat{8.5, 47}).value()));
    EXPECT_FALSE(holds(found, frame.sample_at(LonLat{9.1, 47}).value()));
    EXPECT_TRUE(refused([&] { carried(far, frame); }, {"does not overlap", "longitude runs from -178"}));
  }
}

TEST_F(VectorCutting, AreasHoldWhatTheyShouldOnEveryWorldMap) {
  Path cut_cap = parallel(-60, -180);
  cut_cap.pop_back();
  cut_cap.insert(cut_cap.end(), {{180, -60}, {180, -90}, {-180, -90}});
  Path repeated_cap = cut_cap;
  repeated_cap.resize(13);
  using Inside = bool (*)(double lon, double lat);
  const Inside is_polar = [](double, double lat) { return lat < -60; };
  const std::pair<Path, Inside> areas[] = {
      {parallel(-60, -165), is_polar},
      {parallel(-60, 15), is_polar},
      {cut_cap, is_polar},
      {repeated_cap, is_polar},
      {box(-120, -30, 120, 30),
       [](double lon, double lat) { return std::abs(lon) < 120 && std::abs(lat) < 30; }},
      {box(-120, 30, 120, -30),
       [](double lon, double lat) { return std::abs(lon) < 120 && std::abs(lat) < 30; }},
      {box(-170, -30, 170, 30),
       [](double lon, double lat) { return std::abs(lon) < 170 && std::abs(lat) < 30; }},
      {box(170, -30, -170, 30),
       [](double lon, double lat) { return std::abs(lon) > 170 && std::abs(lat) < 30; }},
      {box(100, -30, 290, 30),
       [](double lon, double lat) { return (lon > 100 || lon < -70) && std::abs(lat) < 30; }},
      {box(-180, 30, 179.9, -30), [](double, double lat) { return std::abs(lat) < 30; }}};
  for (const MapFrame& frame : world_maps()) {
    for (const auto& [ring, is_inside] : areas) {
      const std::string row = wkt_row("A", "POLYGON", ring);
      const OverlayFeatures found = carried(row, frame);
      for (int lat = -85; lat < 90; lat += 20) {
        for (int lon = -175; lon < 180; lon += 50) {
          const auto sample = frame.sample_at(LonLat{1.0 * lon, 1.0 * lat});
          ASSERT_TRUE(!sample || holds(found, *sample) == is_inside(lon, lat))
              << row << frame.crs_name() << " at " << lon << ", " << lat;
        }
      }
    }
  }
}

TEST_F(VectorCutting, ACapsOutlineIsItsCoastAlone) {
  Path ring = parallel(-60, -180);
  ring.back().x = 180;
  ring.insert(ring.end(), {{180, -90}, {-180, -90}});
  // A parallel lies 2 R tan(half its distance from the pole) out, and a sample is a fiftieth of R.
  const MapFrame polar =
      frame_of(fmt::format("+proj=stere +lat_0=-90 +R={}", radius), 0, 0, 2 * radius, 2 * radius);
  for (const Path& cap : {ring, parallel(-60, 15)}) {
    const OverlayFeatures found = carried(wkt_row("Ice", "POLYGON", cap), polar);
    EXPECT_NEAR(length_of(found.strokes()), 2 * std::numbers::pi * 100 * std::tan(15 * degree), 1e-3);
    EXPECT_TRUE(holds(found, {49.5, 49.5}));
  }
}

TEST_F(VectorCutting, ALineOverTheDatelineIsAsLongAsItsShortWay) {
  const auto length_on = [&](const MapFrame& frame, const Path& line) {
    return length_of(carried(wkt_row("A", "LINESTRING", line), frame).strokes());
  };
  // Each has a sample to a degree along the equator.
  const double side = 100 * radius * degree;
  const MapFrame sinusoidal(
      {-1.8 * side, 0.9 * side, side / 100, side / 100, fmt::format("+proj=sinu +R={}", radius)}, {360, 180});
  for (const MapFrame& frame :
       {world_frame(), frame_of("EPSG:4326", 180, 0, 100, 100), frame_of("EPSG:4326", -170, 0, 100, 100),
        frame_of("EPSG:3857", 1.8 * side, 0, side, side), sinusoidal}) {
    for (const Path& line : {Path{{160, 0}, {-170, 0}}, Path{{190, 0}, {160, 0}},
                             Path{{160, 0}, {180, 0}, {-180, 0}, {-170, 0}}})
      EXPECT_NEAR(length_on(frame, line), 30, 1e-3) << frame.crs_name();
  }
  EXPECT_NEAR(length_on(world_frame(), {{-180, 20}, {180, 20}}), 360, 1e-3);
}

TEST_F(VectorCutting, AnAreaThatHoldsTheWholeTerrainFillsItAndHasRoomForItsName) {
  const OverlayFeatures found =
      carried(wkt_row("All", "POLYGON", box(-20, 10, 40, 70)), frame_of("EPSG:32632", 5e5, 5e6, 900, 900));
  EXPECT_TRUE(found.strokes().empty());
  EXPECT_TRUE(holds(found, {0, 99}));
  EXPECT_GT(found.features.at(0).interior.size(), 100);
}

TEST_F(VectorCutting, AProjectedAreaLiesOnceOnAWorldMap) {
  // The Swiss projection folds the far side of the planet onto the near.
  const auto count = [&](const Path& ring, const char* crs) {
    const OverlayFeatures found = carried(wkt_row("A", "POLYGON", ring), world_frame(), crs);
    std::vector<Point> samples;
    for (int row = 0; row < 180; ++row) {
      for (int column = 0; column < 360; ++column) samples.push_back({1.0 * column, 1.0 * row});
    }
    return std::ranges::count(found.holders_of(samples), 0);
  };
  // From 6.8° to 8.1° E and from 46.1° to 47.0° N.
  EXPECT_EQ(count(box(255e4, 110e4, 265e4, 120e4), "EPSG:2056"), 1);
  // Round the pole, it holds the row at 89.5° S, which is 54 km out, and none of the next.
  EXPECT_EQ(count(box(-8e4, -8e4, 8e4, 8e4), "EPSG:3031"), 360);
}

TEST_F(VectorCutting, GeoJsonThatCannotBeInDegreesIsInTheTerrainsOwnCoordinates) {
  const MapFrame frame = frame_of("EPSG:32632", 5e5, 5e6, 100, 100);
  const Point at = read("a.geojson", R"({"type": "Point", "coordinates": [500010, 5000020]})", {}, frame)
                       .features.at(0)
                       .points.at(0);
  EXPECT_EQ(std::pair(at.x, at.y), std::pair(59.5, 29.5));
}

}  // namespace
}  // namespace scarp::test
