// Erosion that drains, and water and slopes on tiles.
#include <numbers>

#include "scarp/gen/hydrology/flood.hpp"
#include "scarp/gen/hydrology/waters.hpp"
#include "scarp/gen/landforms/stream_power.hpp"
#include "scarp/gen/layers.hpp"
#include "scarp/gen/maths/tile.hpp"
#include "scarp/tests/gen/support.hpp"

namespace scarp::test {
namespace {

using std::numbers::pi;

double share_in_hollows(const Terrain& terrain) {
  const Flood flood = flood_of(terrain);
  double count = 0;
  for (std::size_t n = 0; n < terrain.heights.values().size(); ++n)
    count += flood.levels.values()[n] > terrain.heights.values()[n] ? 1 : 0;
  return count / static_cast<double>(terrain.heights.size().area());
}

TEST(Erosion, ClimbsTheExactProfileOfTheStreamPowerLaw) {
  // A strip of width w drains west: A = w(1 − x), so z = U·w^−θ·(1 − (1 − x)^(1−θ))/(1 − θ).
  constexpr int length = 1000;
  constexpr double uplift = 0.3;
  for (const double concavity : {0.3, 0.5}) {
    Grid<float> heights({length, 1});
    Grid<std::uint8_t> outlets(heights.size());
    outlets(0, 0) = 1;
    Drainage drainage(outlets, Domain::plane, 1);
    carve(heights, drainage, Grid<float>(heights.size(), uplift), Grid<float>(heights.size(), 1),
          SlopeLaw(concavity, 1e-5), 30);
    for (const int x : {100, 500, 900}) {
      const double exact = uplift * std::pow(length, concavity) *
                           (1 - std::pow(1 - 1. * x / length, 1 - concavity)) / (1 - concavity);
      // The law's table rounds an area down by up to 1/32.
      EXPECT_NEAR(heights(x, 0) / exact, 1 + concavity / 64, concavity / 64) << x;
    }
  }
}

TEST(Erosion, LeavesNoClosedHollowOnAnyAlgorithm) {
  for (const AlgorithmInfo& info : algorithm_catalogue()) {
    if (info.needs_file()) continue;
    EXPECT_EQ(
        share_in_hollows(generated(
            "algorithm = '{}', size = 96, filters = {{ kind = 'erosion', resolution = 64 }}", info.name)),
        0)
        << info.name;
  }
  EXPECT_EQ(share_in_hollows(generated("algorithm = 'simplex', size = 97, tile = true, filters = 'erosion'")),
            0);
  EXPECT_GT(share_in_hollows(generated(
                "algorithm = 'lewis', size = 97, filters = {{ kind = 'erosion', outlets = 'lowest' }}")),
            0.1);
}

TEST(Erosion, ADraftHasThePrintsValleys) {
  const Terrain draft = generated("algorithm = 'eleven-point', size = 513, filters = 'erosion'");
  const Terrain print = generated("algorithm = 'eleven-point', size = 1025, filters = 'erosion'");
  const double relief = height_range(draft.heights).span();
  double squares = 0;
  for (int y = 0; y < 513; ++y) {
    for (int x = 0; x < 513; ++x) squares += std::pow(draft.heights(x, y) - print.heights(2 * x, 2 * y), 2);
  }
  EXPECT_LT(std::sqrt(squares) / 513, 0.01 * relief);
  EXPECT_LT(greatest_difference(draft, print, 2), 0.08 * relief);
}

TEST(Erosion, APaintedPlainStaysAPlain) {
  for (const double plain : {0.015, 0.3}) {
    const Terrain painted = terrain_of({129, 129}, [&](int x, int y) {
      return x < 8 ? 0 : std::max(plain, 1 - std::hypot(x - 90, y - 40) / 30);
    });
    const Terrain eroded = filtered(painted, "erosion", keys("resolution = 129"));
    for (int y = 90; y < 129; ++y) {
      for (int x = 30; x < 129; ++x) ASSERT_NEAR(eroded.heights(x, y), plain, 0.005) << x << ", " << y;
    }
    EXPECT_NEAR(height_range(eroded.heights).max, 1, 0.2);
  }
}

TEST(Tiles, EveryPlanarNoiseRunsOnAcrossItsSeams) {
  for (const AlgorithmInfo& info : algorithm_catalogue()) {
    if (info.family != Family::noise) continue;
    const Grid<float> tile =
        generated("algorithm = '{}', size = '257x129', tile = true, octaves = 1", info.name).heights;
    float across = 0;
    float within = 0;
    for (int y = 0; y < 129; ++y) {
      across = std::max(across, std::abs(tile(255, y) - tile(0, y)));
      for (int x = 1; x < 256; ++x) within = std::max(within, std::abs(tile(x, y) - tile(x - 1, y)));
    }
    EXPECT_LT(across, 1.1 * within) << info.name;
    for (int x = 0; x < 257; ++x) EXPECT_LT(std::abs(tile(x, 127) - tile(x, 0)), 4 * within) << info.name;
  }
  EXPECT_TRUE(
      refused([] { generated("algorithm = 'simplex', domain = 'sphere', tile = true"); }, {"cannot tile"}));
}

TEST(Tiles, AnyPlaneIsMadeOneByLosingItsSmoothPart) {
  const auto waves = [](int x, int y) { return std::sin(2 * pi * x / 30) * std::cos(4 * pi * y / 21); };
  Terrain terrain =
      terrain_of({31, 22}, [&](int x, int y) { return waves(x, y) + 0.5 * (x - 14.5) - 2 * (y - 10); });
  make_periodic(terrain.heights);
  EXPECT_LT(greatest_difference(terrain, terrain_of({31, 22}, waves)), 1e-4);
}

TEST(Tiles, SlopesLakesAndRiversDoNotDependOnWhereTheSeamLies) {
  Terrain tile = generated("algorithm = 'spectral', size = 65, tile = true");
  Terrain rolled = tile;
  rolled.heights = repeated(one_period(tile.heights), {65, 65}, 20);
  const auto expect_rolled = [](const Grid<float>& values, const Grid<float>& moved) {
    ASSERT_FALSE(values.empty());
    EXPECT_TRUE(same_bits({repeated(one_period(values), {65, 65}, 20)}, {moved}));
  };
  for (const char* layer : {"slope", "aspect", "drainage"})
    expect_rolled(derive_layer(tile, layer).values, derive_layer(rolled, layer).values);
  const Waters waters = waters_of(tile, {1, 1});
  expect_rolled(waters.lake_levels, waters_of(rolled, {1, 1}).lake_levels);
  int beyond = 0;
  for (const Station& station : waters.stations) {
    const Point next = waters.stations[station.next].place;
    EXPECT_LT(std::hypot(next.x - station.place.x, next.y - station.place.y), 3);
    beyond += std::min(next.x, next.y) < 0 || std::max(next.x, next.y) >= 64 ? 1 : 0;
  }
  EXPECT_GT(beyond, 0);
}

}  // namespace
}  // namespace scarp::test
