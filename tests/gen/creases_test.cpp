// Calibration of the crease measure on surfaces whose answers are known.
#include "scarp/gen/measure/creases.hpp"

#include <numbers>

#include "scarp/core/parallel.hpp"
#include "scarp/gen/maths/normal.hpp"
#include "scarp/gen/measure/experiments.hpp"
#include "scarp/tests/gen/support.hpp"

namespace scarp::test {
namespace {

constexpr Size size{161, 129};
constexpr int seeds = 128;

/// Stationary surfaces, with each height passed through `change(height, x, y, seed)`.
Ensemble changed(const std::function<double(double, int, int, int)>& change) {
  static const std::vector<Terrain> stationary = [] {
    std::vector<Terrain> surfaces(seeds);
    parallel_for(seeds, [&](int seed) {
      surfaces[seed] = generated("algorithm = 'spectral', size = '161x129', seed = {}", seed);
    });
    return surfaces;
  }();
  return {"test", size, seeds, [=](int seed) {
            return terrain_of(
                size, [&](int x, int y) { return change(stationary[seed].heights(x, y), x, y, seed); });
          }};
}

Creasing quickly(const Ensemble& ensemble) { return measure_creases(ensemble, {.intervals = false}); }

const Creasing& floor_scores() {
  static const Creasing scores =
      measure_creases(changed([](double height, int, int, int) { return height; }));
  return scores;
}

TEST(Creases, OfAStationaryFieldAreSamplingNoise) {
  // A mean of n squared Gaussians has a relative deviation of √(2/n).
  const double noise = std::sqrt(2.0 / seeds);
  for (const Creasing& result :
       {floor_scores(), quickly(ensemble_of(keys("algorithm = 'fbm', hurst = 0.5, size = 129"), seeds))}) {
    EXPECT_GT(result.crease.value, 1);
    EXPECT_LT(result.crease.value, 1 + noise);
    EXPECT_LT(result.spike.value, 1 + 4 * noise);
  }
  EXPECT_NEAR(floor_scores().hurst.value_or(0), 0.9, 0.04);
  EXPECT_GT(floor_scores().crease.margin, 0);
  EXPECT_LT(floor_scores().crease.margin, noise);
}

TEST(Creases, FindAFoldAtAnyAngleWithItsAngleAndPlace) {
  for (const double degrees : {0.0, 7.3, 30.0, 45.0, 71.1, 90.0, 112.4, 135.7, 179.2}) {
    const double angle = degrees * std::numbers::pi / 180;
    const auto across = [&](double x, double y) {
      return (x - 85.3) * std::cos(angle) + (y - 60.4) * std::sin(angle);
    };
    const Creasing result = quickly(changed([&](double height, int x, int y, int seed) {
      return height + 0.02 * normal(hash(seed)) * std::abs(across(x, y));
    }));
    EXPECT_GT(result.crease.value, 3) << degrees;
    EXPECT_NEAR(std::remainder(result.angle - degrees, 180), 0, 1.6) << degrees;
    EXPECT_NEAR(across(result.crease_at.x, result.crease_at.y), 0, 1) << degrees;
  }
}

TEST(Creases, AreNotRaisedByARowOfSpikes) {
  const Creasing result = quickly(changed([](double height, int x, int y, int seed) {
    return height + (y == 50 && x % 16 == 0 ? 0.3 * normal(hash(seed, x)) : 0);
  }));
  EXPECT_GT(result.spike.value, 10);
  EXPECT_EQ(result.spike_at.y, 50);
  EXPECT_LT(result.crease.value, 1.1 * floor_scores().crease.value);
}

TEST(Creases, IgnoreScaleAndTilt) {
  for (const double scale : {-1e-25, 3000.0, 1e25}) {
    const Creasing result = quickly(changed([=](double height, int x, int y, int seed) {
      return scale * (height + 5 + 0.05 * x * normal(hash(seed)) - 0.03 * y);
    }));
    EXPECT_NEAR(result.crease.value, floor_scores().crease.value, 1e-3);
    EXPECT_NEAR(result.spike.value, floor_scores().spike.value, 1e-3);
  }
}

TEST(Creases, LeaveHolesOut) {
  const Creasing result = quickly(changed([](double height, int x, int y, int seed) {
    return std::hypot(x - 40, y - 40) < 15 || (x == seed && y == 90) ? NAN : height;
  }));
  EXPECT_TRUE(std::isnan(result.map(32, 32)));
  EXPECT_NEAR(result.crease.value, floor_scores().crease.value, 0.03);
  EXPECT_NEAR(result.spike.value, floor_scores().spike.value, 0.1);
}

TEST(Creases, ComeNeitherFromResamplingATriangularLatticeNorFromTheBorder) {
  // With as many base cells as samples nothing is subdivided: the lattice holds independent heights, the
  // hardest stationary case, and passes through the generator's own resampling and window.
  const Creasing floor = quickly(ensemble_of(keys("algorithm = 'spectral', size = 129"), 256));
  for (const int cells : {128, 140, 187}) {
    const Creasing result =
        quickly(ensemble_of(keys("algorithm = 'triangle', size = 129, cells = {}", cells), 256));
    EXPECT_LT(result.crease.value, 1.08 * floor.crease.value) << cells;
  }
  // The map's outermost ring bends like the same kind of ground a base cell further in.
  const Grid<float> map = quickly(ensemble_of(keys("algorithm = 'triangle', size = 257"), 128)).map;
  double outer = 0;
  double inner = 0;
  for (int y = 0; y < map.height(); ++y) {
    outer += map(0, y) + map(240, y);
    inner += map(128, y) + map(112, y);
  }
  EXPECT_NEAR(outer / inner, 1, 0.03);
}

TEST(Creases, PutLewisAtTheFloorAndTrianglesFarAboveIt) {
  const auto standard = [](const char* name) {
    return quickly(ensemble_of(keys("algorithm = '{}', hurst = 0.9, size = 257", name), 256));
  };
  const Creasing floor = standard("spectral");
  const Creasing lewis = standard("lewis");
  EXPECT_LT(lewis.crease.value, 1.15 * floor.crease.value);
  EXPECT_LT(lewis.spike.value, 1.15 * floor.spike.value);
  const Creasing triangle = standard("triangle");
  EXPECT_GT(triangle.crease.value, 4);
  EXPECT_NEAR(std::remainder(triangle.angle - 90, 60), 0, 1.6);
}

TEST(Creases, AreTheSameOnOneThread) {
  const Creasing& expected = floor_scores();
  const ThreadLimit one(1);
  const Creasing result = measure_creases(changed([](double height, int, int, int) { return height; }));
  EXPECT_EQ(result.map, expected.map);
  EXPECT_EQ(result.crease.margin, expected.crease.margin);
}

TEST(Creases, SayWhatTheyNeed) {
  EXPECT_TRUE(
      refused([] { quickly(ensemble_of(keys("algorithm = 'lewis'"), 3)); }, {"too few", "at least 8"}));
  EXPECT_TRUE(refused([] { quickly(ensemble_of(keys("algorithm = 'lewis', size = '200x64'"), 8)); },
                      {"too small", "80"}));
  EXPECT_TRUE(refused([] { quickly(changed([](double, int, int, int) { return 0; })); }, {"flat"}));
  EXPECT_TRUE(refused(
      [] { quickly(changed([](double, int x, int y, int seed) { return 0.1 * seed * x + 0.7 * y; })); },
      {"flat"}));
  EXPECT_TRUE(refused([] { quickly(changed([](double, int x, int y, int) { return normal(hash(x, y)); })); },
                      {"all the same"}));
}

}  // namespace
}  // namespace scarp::test
