// Sediment, glaciers and strata, and the lakes and rivers of a terrain.
#include <numbers>
#include <numeric>

#include "scarp/core/parallel.hpp"
#include "scarp/gen/hydrology/flood.hpp"
#include "scarp/gen/hydrology/waters.hpp"
#include "scarp/gen/maths/resample.hpp"
#include "scarp/tests/gen/support.hpp"

namespace scarp::test {
namespace {

constexpr double degree = std::numbers::pi / 180;

Terrain surveyed(Terrain terrain) {
  terrain.cell_size = CellSize{1, 1};
  return terrain;
}

double volume(const Terrain& terrain) {
  const std::span<const float> heights = terrain.heights.values();
  return std::accumulate(heights.begin(), heights.end(), 0.0) -
         1.0 * std::ranges::min(heights) * heights.size();
}

/// It runs south, down the middle, between plane sides.
Terrain river_valley() {
  return surveyed(
      terrain_of({129, 129}, [](int x, int y) { return 0.6 * std::abs(x - 64) + 0.08 * (128 - y); }));
}

/// The b of a section |x|^b, from its heights 1, 2 and 4 samples to one side of the middle.
double section_exponent(const Terrain& valley, int row, int side) {
  const auto height = [&](int out) { return valley.heights(64 + side * out, row); };
  return std::log2((height(4) - height(2)) / (height(2) - height(1)));
}

/// A cone with a bowl in its top. The rim is 10 high, but for a notch down to 8.
Terrain crater() {
  return terrain_of({65, 65}, [](int x, int y) {
    const double out = std::hypot(x - 32, y - 32);
    const double height = out < 20 ? 10 * out * out / 400 : 10 - (out - 20) / 2;
    return y == 32 && x > 32 ? std::min(height, 8.0) : height;
  });
}

TEST(Sediment, KeepsTheVolumeOfTheLand) {
  const Terrain before = generated("algorithm = 'spectral', size = 129, filters = 'erosion'");
  const Terrain after = filtered(before, "sediment");
  EXPECT_GT(greatest_difference(before, after), 0.02 * height_range(before.heights).span());
  const double sunk = height_range(after.heights).min - height_range(before.heights).min;
  EXPECT_NEAR((volume(after) + sunk * 129 * 129) / volume(before), 1, 1e-5);
}

TEST(Sediment, SettlesAHeapToItsAngleOfRestInEveryDirection) {
  const Terrain tower =
      surveyed(terrain_of({81, 81}, [](int x, int y) { return std::hypot(x - 40, y - 40) < 8 ? 60 : 0; }));
  for (const double angle : {25.0, 36.0}) {
    const Terrain heap =
        filtered(tower, "sediment", keys("floors = 0, fans = 0, scree = 1, angle = {}", angle));
    for (int bearing = 0; bearing < 360; bearing += 25) {
      const auto height = [&](double out) {
        return interpolated(heap.heights, Domain::plane,
                            {40 + out * std::sin(bearing * degree), 40 + out * std::cos(bearing * degree)});
      };
      EXPECT_NEAR(std::atan((height(7) - height(19)) / 12) / degree, angle, 1.5) << bearing;
    }
  }
}

TEST(Sediment, GivesAValleyAFloorThatIsLevelAcrossAndFallsAlong) {
  Terrain valley = river_valley();
  valley.sea_level = 0.1F;
  valley = filtered(valley, "sediment", keys("floors = 0.15, fans = 0"));
  for (const int row : {20, 40}) {
    EXPECT_LT(std::abs(valley.heights(68, row) - valley.heights(64, row)) / 4, 0.05);
    EXPECT_GT(valley.heights(64, row), valley.heights(64, row + 20));
  }
  EXPECT_GT((valley.heights(110, 40) - valley.heights(100, 40)) / 10, 0.5);
}

TEST(Glacier, MakesAParabolaOfARiversV) {
  const Terrain valley = river_valley();
  // With no deepening, the hardness of the rock has no effect. Lower down, side glaciers join.
  const Terrain widened = filtered(valley, "glacier", keys("snowline = 0, width = 0.2, depth = 0"));
  for (const int row : {40, 55}) {
    for (const int side : {-1, 1}) {
      EXPECT_NEAR(section_exponent(valley, row, side), 1, 1e-4);
      EXPECT_NEAR(section_exponent(widened, row, side), 2, 0.01) << row;
    }
  }
  const Terrain trough = filtered(valley, "glacier", keys("snowline = 0, width = 0.2, depth = 0.15"));
  for (std::size_t n = 0; n < valley.heights.values().size(); ++n)
    ASSERT_LE(trough.heights.values()[n], valley.heights.values()[n] + 1e-4);
}

TEST(Glacier, LeavesBasinsWhereRiversLeftNone) {
  const auto lake_samples = [](const Terrain& terrain) {
    const Waters waters = waters_of(terrain, {.lakes = 1});
    return std::ranges::count_if(waters.lake_levels.values(), [](float level) { return !std::isnan(level); });
  };
  // It ends below the snow line, where its ice melts.
  const Terrain valley = surveyed(terrain_of(
      {129, 129}, [](int x, int y) { return 0.6 * std::abs(x - 64) * (128 - y) / 128 + 0.04 * (128 - y); }));
  EXPECT_EQ(lake_samples(valley), 0);
  EXPECT_GT(lake_samples(filtered(valley, "glacier", keys("depth = 0.15"))), 50);
}

TEST(Strata, StepAnEvenSlopeIntoCliffsAndBenchesThatStillRise) {
  const Terrain ramp = terrain_of({1001, 2}, [](int x, int) { return x; });
  const Terrain steps = filtered(ramp, "strata", keys("beds = 8, fold = 0"));
  int cliffs = 0;
  int benches = 0;
  for (int x = 200; x < 1000; ++x) {
    const double slope = steps.heights(x + 1, 0) - steps.heights(x, 0);
    ASSERT_GT(slope, 0);
    cliffs += slope > 2;
    benches += slope < 0.7;
  }
  EXPECT_GT(cliffs, 50);
  EXPECT_GT(benches, 400);
}

TEST(Landforms, KeepTheirLargeFormsAtEverySizeAndTheirBitsOnOneThread) {
  for (const char* filter : {"sediment", "glacier", "strata"}) {
    const auto change = [&](int size) {
      Terrain terrain = generated("algorithm = 'simplex', octaves = 5, size = {}", size);
      const Terrain after = filtered(terrain, filter);
      std::ranges::transform(after.heights.values(), terrain.heights.values(),
                             terrain.heights.values().begin(), std::minus());
      return terrain;
    };
    const Terrain draft = change(513);
    const Terrain print = change(1025);
    double mismatch = 0;
    double whole = 0;
    for (int y = 0; y < 513; ++y) {
      for (int x = 0; x < 513; ++x) {
        mismatch += std::pow(draft.heights(x, y) - print.heights(2 * x, 2 * y), 2);
        whole += std::pow(draft.heights(x, y), 2);
      }
    }
    EXPECT_LT(std::sqrt(mismatch / whole), 0.25) << filter;
    const ThreadLimit one(1);
    EXPECT_TRUE(same_bits(change(513), draft)) << filter;
  }
}

TEST(Landforms, KeepATileWhole) {
  const Grid<float> tile =
      generated("algorithm = 'lewis', size = '129x97', tile = true, filters = 'glacier,strata,sediment'")
          .heights;
  for (int y = 0; y < 97; ++y) ASSERT_EQ(tile(0, y), tile(128, y));
  for (int x = 0; x < 129; ++x) ASSERT_EQ(tile(x, 0), tile(x, 96));
}

TEST(Lakes, FillACraterToTheLowestOfItsRimOrPartWay) {
  const Terrain terrain = crater();
  for (const double fullness : {1.0, 0.5}) {
    const Grid<float> levels = waters_of(terrain, {.lakes = fullness}).lake_levels;
    for (int y = 0; y < 65; ++y) {
      for (int x = 0; x < 65; ++x) {
        const bool is_wet = std::hypot(x - 32, y - 32) < 20 && terrain.heights(x, y) < 8 * fullness;
        ASSERT_TRUE(is_wet ? levels(x, y) == 8 * fullness : std::isnan(levels(x, y))) << x << ", " << y;
      }
    }
  }
}

TEST(Flooding, DrainsEveryCellWithoutClimbingAndASecondPassChangesNothing) {
  for (const char* recipe : {"algorithm = 'lewis', size = 129", "algorithm = 'faults', size = 128"}) {
    Terrain terrain = generated("{}", recipe);
    const Flood flood = flood_of(terrain);
    std::vector<bool> drains(flood.receivers.size());
    for (const int sample : flood.order) {
      const int below = flood.receivers[sample];
      drains[sample] = below == sample || drains[below];
      ASSERT_LE(flood.levels.values()[below], flood.levels.values()[sample]);
    }
    EXPECT_EQ(std::ranges::count(drains, false), 0);
    terrain.heights = flood.levels;
    EXPECT_TRUE(flood_of(terrain).levels == flood.levels);
  }
}

TEST(Rivers, GrowDownstreamBendGentlyAndEndAtWaterOrTheEdge) {
  Terrain terrain = generated("algorithm = 'lewis', size = 257, seed = 4");
  const HeightRange range = height_range(terrain.heights);
  terrain.sea_level = std::lerp(range.min, range.max, 0.25F);
  for (const double lakes : {0.0, 0.4, 1.0}) {
    const Waters waters = waters_of(terrain, {lakes, 0.7});
    ASSERT_GT(waters.stations.size(), 500U);
    double turning = 0;
    for (const Station& station : waters.stations) {
      const Station& next = waters.stations[station.next];
      const Station& last = waters.stations[next.next];
      ASSERT_GE(next.area, station.area);
      if (&next != &last) {
        const double before = std::atan2(next.place.y - station.place.y, next.place.x - station.place.x);
        turning += std::abs(std::remainder(
            std::atan2(last.place.y - next.place.y, last.place.x - next.place.x) - before, 360 * degree));
      }
      if (&next != &station) continue;
      const auto x = static_cast<int>(station.place.x);
      const auto y = static_cast<int>(station.place.y);
      const bool is_lake = !waters.lake_levels.empty() && !std::isnan(waters.lake_levels(x, y));
      ASSERT_TRUE(x % 256 == 0 || y % 256 == 0 || station.height <= *terrain.sea_level || is_lake);
    }
    // From cell to cell, every turn would be 45° or more.
    EXPECT_LT(turning / static_cast<double>(waters.stations.size()), 15 * degree);
  }
}

}  // namespace
}  // namespace scarp::test
