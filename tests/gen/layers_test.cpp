#include "scarp/gen/layers.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <functional>
#include <numbers>

#include "scarp/core/height_file.hpp"
#include "scarp/core/raster_array.hpp"
#include "scarp/tests/support.hpp"

namespace scarp {
namespace {

/// Cells of 10 m east by 20 m north.
Terrain surveyed(Size size, const std::function<double(int, int)>& height) {
  Terrain terrain{.heights = Grid<float>(size), .cell_size = CellSize{10, 20}};
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) terrain.heights(x, y) = static_cast<float>(height(x, y));
  }
  return terrain;
}

TEST(Layers, APlaneHasOneSlopeAndAspectUpToItsEdgesAndHoles) {
  // It rises 0.3 to the east and 0.4 to the south, so it faces north-west.
  Terrain terrain = surveyed({6, 5}, [](int x, int y) { return 3 * x + 8 * y; });
  terrain.heights(3, 2) = NAN;
  const TerrainLayer slope = derive_layer(terrain, "slope");
  const TerrainLayer aspect = derive_layer(terrain, "aspect");
  for (const auto& [x, y] : {std::pair(0, 0), {5, 4}, {2, 2}, {3, 1}, {1, 3}}) {
    EXPECT_NEAR(slope.values(x, y), std::atan(0.5) * 180 / std::numbers::pi, 1e-4);
    EXPECT_NEAR(aspect.values(x, y), 360 - std::atan(0.75) * 180 / std::numbers::pi, 1e-4);
  }
  EXPECT_TRUE(std::isnan(slope.values(3, 2)));
  EXPECT_NEAR(ground_normals(terrain)(1, 1)[1], 0.4 / std::sqrt(1.25), 1e-6);
  EXPECT_TRUE(test::refused([&] { derive_layer(terrain, "slop"); }, {"Did you mean 'slope'"}));
}

constexpr double radius = 6371000;
constexpr double degree = std::numbers::pi / 180;

/// A map of a ball, and the latitude in radians at each x and y.
struct Projection {
  std::string name;
  Extent extent;
  std::function<double(double, double)> latitude;
};

/// The ground rises by a tenth towards the north everywhere. It is read as a file is, to get its cell size.
Terrain rising_north(const Projection& map) {
  const auto [west, south, east, north] = map.extent;
  Grid<float> heights({200, 200});
  const GeoTransform grid{west, (east - west) / 200, 0, north, 0, (south - north) / 200};
  for (int y = 0; y < 200; ++y) {
    for (int x = 0; x < 200; ++x)
      heights(x, y) = static_cast<float>(
          radius / 10 * map.latitude(west + (x + 0.5) * grid[1], north + (y + 0.5) * grid[5]));
  }
  return read_height_array(
      {.bands = {heights}, .transform = grid, .crs = "+R=6371000 +proj=" + map.name, .unit = "m"});
}

TEST(Layers, SlopeAndAspectAreTrueOnTheGroundInEveryProjection) {
  const std::vector<Projection> maps = {
      {"merc", {0, 5e6, 5e6, 1e7}, [](double, double y) { return std::atan(std::sinh(y / radius)); }},
      {"sinu", {2e6, 2e6, 8e6, 6e6}, [](double, double y) { return y / radius; }},
      {"sinu +units=ft", {6e6, 6e6, 24e6, 18e6}, [](double, double y) { return 0.3048 * y / radius; }},
      {"stere +lat_0=90",
       {-4e6, -4e6, 4e6, 4e6},
       [](double x, double y) { return 90 * degree - 2 * std::atan(std::hypot(x, y) / 2 / radius); }},
      {"longlat", {0, 10, 40, 80}, [](double, double y) { return y * degree; }}};
  for (const Projection& map : maps) {
    const Terrain terrain = rising_north(map);
    const Grid<float> slope = derive_layer(terrain, "slope").values;
    const Grid<float> aspect = derive_layer(terrain, "aspect").values;
    const auto normals = ground_normals(terrain);
    for (const auto& [x, y] : {std::pair(1, 1), {198, 2}, {60, 130}, {3, 197}, {190, 198}}) {
      EXPECT_NEAR(slope(x, y), std::atan(0.1) / degree, 0.005) << map.name;
      EXPECT_NEAR(aspect(x, y), 180, 0.05) << map.name;
      EXPECT_NEAR(normals(x, y)[2], 1 / std::sqrt(1.01), 1e-5) << map.name;
    }
  }
}

TEST(Layers, DrainageIsTheAreaOnTheGround) {
  const auto latitude = [](double, double y) { return std::atan(std::sinh(y / radius)); };
  // Each column drains south by itself, from the second row, since the first is an outlet.
  const double area = radius * 25e3 * (std::sin(latitude(0, 1e7 - 25e3)) - std::sin(latitude(0, 5e6)));
  const Terrain terrain = rising_north({"merc", {0, 5e6, 5e6, 1e7}, latitude});
  EXPECT_NEAR(derive_layer(terrain, "drainage").values(100, 199) / area, 1, 0.003);
}

TEST(Layers, AValleyDrainsWholeThroughItsMouthDespiteAPit) {
  Terrain terrain = surveyed({9, 12}, [](int x, int y) { return 50 * std::abs(x - 4) - y; });
  terrain.heights(4, 5) = -100;
  const TerrainLayer areas = derive_layer(terrain, "drainage");
  EXPECT_EQ(areas.unit, "m²");
  EXPECT_EQ(areas.values(4, 11), 9 * 12 * 200);
  EXPECT_EQ(areas.values(0, 3), 200);
}

TEST(Layers, ADryPlanetDrainsItsWholeAreaToOnePlace) {
  Terrain planet = surveyed({64, 32}, [](int x, int y) { return std::sin(x * y); });
  planet.domain = Domain::sphere;
  planet.cell_size = {2 * std::numbers::pi / 64, 2 * std::numbers::pi / 64};
  EXPECT_NEAR(height_range(derive_layer(planet, "drainage").values).max, 4 * std::numbers::pi, 0.01);
}

TEST(Layers, WaterIsTheDepthBelowTheSea) {
  Terrain terrain = surveyed({4, 2}, [](int x, int) { return 10 * x; });
  EXPECT_EQ(height_range(derive_layer(terrain, "water").values).max, 0);
  terrain.sea_level = 15;
  const Grid<float> depths = derive_layer(terrain, "water").values;
  EXPECT_EQ(depths(0, 0), 15);
  EXPECT_EQ(depths(2, 0), 0);
}

}  // namespace
}  // namespace scarp
