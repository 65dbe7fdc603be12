// Crops of generated terrain, and a sea level that filters keep.
#include <gtest/gtest.h>

#include <cmath>

#include "scarp/core/geo/frame.hpp"
#include "scarp/core/height_file.hpp"
#include "scarp/core/toml.hpp"
#include "scarp/gen/measure/coverage.hpp"
#include "scarp/gen/recipe.hpp"
#include "scarp/tests/support.hpp"

namespace scarp {
namespace {

Terrain made(const std::string& keys) {
  const Recipe recipe(Recipe(parse_toml(keys)).resolved(), {.plane_side = 9});
  Terrain terrain = recipe.generate();
  EXPECT_EQ(recipe.size(), terrain.heights.size());
  EXPECT_EQ(recipe.domain(), terrain.domain);
  return terrain;
}

TEST(Region, ItIsThePlanetsOwnGroundAcrossTheDateline) {
  for (const std::string planet :
       {"algorithm = 'faults'\nfaults = 300\n", "algorithm = 'simplex'\ndomain = 'sphere'\noctaves = 4\n",
        "algorithm = 'piped-simplex'\noctaves = 2\npipe-scale = -1\ninput = { octaves = 2 }\n"}) {
    const Terrain globe = made(planet + "size = 72");
    const Terrain region = made(planet + "crop = [150, -10, -160, 40]\nsize = '10x10'\nsea-coverage = 0");
    for (int i = 0; i < 100; ++i)
      ASSERT_NEAR(region.heights(i % 10, i / 10), globe.heights((66 + i % 10) % 72, 10 + i / 10), 1e-4)
          << planet;
    EXPECT_NEAR(MapFrame(region).lon_lat_of({9, 0}).value().lon, -162.5, 1e-9);
  }
}

TEST(Region, ItHasTrueProportionsThePlanetsSeaAndFreshDetail) {
  const std::string planet = "algorithm = 'simplex'\ndomain = 'sphere'\nhurst = 0.5\n";
  const Terrain region = made(planet + "crop = [10, 59, 12, 61]\nsize = 64\nsea-coverage = 0.3");
  EXPECT_EQ(region.heights.size(), (Size{32, 64}));
  EXPECT_NEAR(land_share(made(planet), region.sea_level.value()), 0.7, 1e-3);
  // At H = 0.5 a second difference grows as the root of its lag. On an enlargement it would grow as the lag.
  const auto roughness = [&](int lag) {
    double sum = 0;
    for (int i = 0; i < 32 * 32; ++i) {
      const auto at = [&](int step) { return region.heights(i % 32, 16 + i / 32 + step * lag); };
      sum += std::pow(at(-1) - 2 * at(0) + at(1), 2);
    }
    return std::sqrt(sum);
  };
  EXPECT_NEAR(roughness(8) / roughness(2), 2, 0.5);
}

TEST(Region, ACropOfAPlaneKeepsItsSamplesAndItsCells) {
  const Terrain whole = made("algorithm = 'square'\nsize = 17");
  const Terrain part = made("algorithm = 'square'\nsize = 17\ncrop = [0, -1, 1, 0.5]");
  ASSERT_EQ(part.heights.size(), (Size{9, 13}));
  EXPECT_EQ(part.heights(0, 0), whole.heights(8, 4));
  EXPECT_EQ(part.tilings.at(0).origin.y, whole.tilings.at(0).origin.y - 4);
  EXPECT_TRUE(test::refused([] { made("algorithm = 'simplex'\ncrop = [10, 20, 30, 40]"); },
                            {"misses", "terrain.domain"}));
  EXPECT_TRUE(test::refused([] { made("algorithm = 'faults'\ncrop = [10, 20, 30, 140]"); }, {"degrees"}));
}

TEST(SeaLevel, ErosionKeepsTheCoastThatAFileIsGiven) {
  const test::Scratch folder;
  const Terrain before = made("algorithm = 'simplex'\nsize = 65");
  write_height_file(folder / "a.exr", before);
  const Terrain after =
      made("file = '" + (folder / "a.exr").string() + "'\nsea-level = 0.125\nfilters = 'erosion'");
  EXPECT_NE(after.heights, before.heights);
  for (std::size_t i = 0; i < before.heights.values().size(); ++i)
    ASSERT_EQ(after.heights.values()[i] > 0.125, before.heights.values()[i] > 0.125);
}

}  // namespace
}  // namespace scarp
