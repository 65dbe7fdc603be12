#include "scarp/gen/layers.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <functional>
#include <numbers>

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
