// Exact creases against an independent calculation, and against seeds.
#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <numbers>

#include "scarp/core/parallel.hpp"
#include "scarp/gen/catalogue.hpp"
#include "scarp/gen/measure/crease_search.hpp"
#include "scarp/gen/measure/exact_moments.hpp"
#include "scarp/gen/measure/experiments.hpp"
#include "scarp/tests/gen/support.hpp"

namespace scarp::test {
namespace {

Creasing standard(const std::string& name, double scale = 1) {
  return exact_creases(keys("algorithm = '{}', hurst = 0.9, size = 257", name), {.scale = scale});
}

/// How far the mean squares of seeds stray from the exact ones, in standard errors.
struct Agreement {
  double worst = 0;
  double mean = 0;
  double root_mean_square = 0;
};

Agreement agreement(const Value& table, double scale) {
  constexpr int seeds = 400;
  const CurvatureSums exact = exact_curvatures(exactly_measurable(table), scale);
  const Ensemble ensemble = ensemble_of(table, seeds);
  const int border = crease_border_at(scale);
  CurvatureSums sampled(inside_border(ensemble.size, border));
  for (int seed = 0; seed < seeds; ++seed)
    sampled.add(ensemble.surface(seed).heights, 1, smoothing_weights(scale));
  sampled.average();

  // The squared bending is a quartic in the direction, so five directions and the total fix all six moments.
  constexpr int ways = 5;
  Agreement found;
  for (int n = 0; n <= ways; ++n) {
    Grid<float> expected = exact.total();
    Grid<float> seen = sampled.total();
    if (n < ways) {
      const Point way{std::cos(std::numbers::pi * n / ways), std::sin(std::numbers::pi * n / ways)};
      exact.along(way, expected);
      sampled.along(way, seen);
    }
    for (int y = 0; y < seen.height(); ++y) {
      for (int x = 0; x < seen.width(); ++x) {
        // A mean of n squared Gaussians has a relative deviation of √(2/n); the total's is no more.
        // Its cube root is very nearly normal.
        const double ratio = seen(x, y) / expected(x + border - crease_border, y + border - crease_border);
        const double error = 3 * (std::cbrt(ratio) - 1) / std::sqrt(2.0 / seeds);
        found.worst = std::max(found.worst, std::abs(error));
        const double share = n < ways ? 1 / static_cast<double>(ways * seen.size().area()) : 0;
        found.mean += share * error;
        found.root_mean_square += share * error * error;
      }
    }
  }
  found.root_mean_square = std::sqrt(found.root_mean_square);
  return found;
}

void expect_agreement(const Value& table, double scale = 1) {
  const Agreement found = agreement(table, scale);
  EXPECT_LT(found.worst, 5.5) << to_inline_toml(table);
  EXPECT_NEAR(found.mean, 0, 0.2 * scale) << to_inline_toml(table);
  EXPECT_NEAR(found.root_mean_square, 1, 0.15 * scale) << to_inline_toml(table);
}

TEST(ExactCreases, MatchASeparateSumOverTheOffsets) {
  const Creasing square = standard("square");
  EXPECT_NEAR(square.crease.value, 5.484, 0.001);
  EXPECT_NEAR(square.spike.value, 2.698, 0.001);
  EXPECT_EQ(square.crease.margin, 0);
  const Creasing diamond = standard("diamond-square");
  EXPECT_NEAR(diamond.crease.value, 1.504, 0.001);
  EXPECT_NEAR(diamond.spike.value, 8.957, 0.001);

  // That sum gave two decimals at broader scales, and its creases are those along the axes.
  struct Row {
    const char* name;
    double scale, crease, spike;
  };
  for (const Row row : {Row{"square", 2, 4.80, 2.60},
                        {"square", 4, 4.48, 2.37},
                        {"diamond-square", 2, 1.42, 5.49},
                        {"diamond-square", 4, 1.47, 3.68}}) {
    const Creasing result = standard(row.name, row.scale);
    EXPECT_NEAR(result.by_direction.front(), row.crease, 0.005) << row.name;
    EXPECT_NEAR(result.spike.value, row.spike, 0.005) << row.name;
  }
}

TEST(ExactCreases, AreWhatSeedsTendToForEveryScheme) {
  for (const std::string& name : lattice_schemes())
    expect_agreement(keys("algorithm = '{}', size = 81", name));
}

TEST(ExactCreases, FollowTheWindowTheScaleAndTheTile) {
  // Hexagons that end on a whole round, a lattice finer than the raster, and one that falls on the samples.
  expect_agreement(keys("algorithm = 'hexagon', size = '81x100', cells = 4, hurst = 0.6"));
  expect_agreement(keys("algorithm = 'triangle', size = 80, cells = 100"));
  expect_agreement(keys("algorithm = 'diamond-square', size = 97, cells = 3"), 2.5);
  expect_agreement(keys("algorithm = 'square-square', size = 81, levels = 5"));
  // One offset is every corner of a tile of one cell, which takes the base's bends away.
  expect_agreement(keys("algorithm = 'square', size = 81, cells = 1, tile = true, hurst = 1"));
  expect_agreement(keys("algorithm = 'lewis', size = '120x81', tile = true"));
}

TEST(ExactCreases, OfIndependentHeightsAreOne) {
  const Creasing result = exact_creases(keys("algorithm = 'square', size = 129, cells = 128"));
  EXPECT_NEAR(result.crease.value, 1, 1e-5);
  EXPECT_NEAR(result.spike.value, 1, 1e-5);
  EXPECT_NEAR(result.hurst.value_or(1), 0, 1e-6);
}

TEST(ExactCreases, TellAFoldFromSpikesInARow) {
  const Creasing hexagon = standard("hexagon");
  EXPECT_GT(hexagon.crease.value, 1.25);
  EXPECT_LT(hexagon.unbroken, 1.05);
  EXPECT_GT(standard("triangle").unbroken, 2.5);
}

TEST(ExactCreases, FindLewisAboveTheFloorAndElevenPointOnIt) {
  const Creasing lewis = standard("lewis");
  EXPECT_GT(lewis.crease.value, 1.05);
  EXPECT_NEAR(lewis.hurst.value_or(0), 0.9, 0.005);
  for (const double scale : {1, 4}) {
    const Creasing best = standard("eleven-point", scale);
    EXPECT_LT(best.crease.value, 1.02);
    EXPECT_LT(best.spike.value, 1.02);
    EXPECT_NEAR(best.hurst.value_or(0), 0.9, 0.005);
  }
}

TEST(ExactCreases, FindIsotropicOnTheFloorAtAnyH) {
  for (const double hurst : {0.3, 0.6, 0.95}) {
    const Creasing found = exact_creases(keys("algorithm = 'isotropic', size = 257, hurst = {}", hurst));
    EXPECT_LT(std::max(found.crease.value, found.spike.value), 1.01) << hurst;
    EXPECT_NEAR(found.hurst.value_or(0), hurst, hurst < 0.5 ? 0.05 : 0.01);
  }
}

TEST(ExactCreases, AreTheSameOnOneThread) {
  const Value table = keys("algorithm = 'hexagon', size = 90");
  const Creasing expected = exact_creases(table);
  const ThreadLimit one(1);
  EXPECT_EQ(exact_creases(table).map, expected.map);
}

TEST(ExactCreases, SayWhatHasNone) {
  EXPECT_TRUE(refused([] { standard("fbm"); }, {"fbm", "not a displacement scheme"}));
  EXPECT_TRUE(refused([] { standard("square", 40); }, {"scale", "16"}));
  EXPECT_TRUE(refused([] { exact_creases(keys("algorithm = 'square', filters = 'blur'")); }, {"filters"}));
  EXPECT_TRUE(refused([] { exact_creases(keys("algorithm = 'triangle', levels = 3")); }, {"levels"}));
  EXPECT_TRUE(refused([] { exact_creases(keys("algorithm = 'square', size = 64")); }, {"too small"}));
  EXPECT_TRUE(refused([] { exact_creases(keys("algorithm = 'square', size = 80, cells = 159")); },
                      {"cells = 159", "at most 158"}));
}

TEST(ExactCreases, OfFineCellsAtABroadScaleAreNotTakenForFlat) {
  // Cells of one sample leave white noise, which is stationary.
  const Creasing result = exact_creases(keys("algorithm = 'square', size = 1025, cells = 1024, hurst = 0.99"),
                                        {.scale = 16, .hurst = false});
  EXPECT_NEAR(result.spike.value, 1, 1e-3);
}

}  // namespace
}  // namespace scarp::test
