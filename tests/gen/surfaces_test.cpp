// Brownian islands and surfaces, and the displacement schemes, against their theory.
#include <map>
#include <numbers>

#include "scarp/gen/fields/brownian_loop.hpp"
#include "scarp/gen/fields/stein_embedding.hpp"
#include "scarp/gen/maths/normal.hpp"
#include "scarp/gen/measure/coverage.hpp"
#include "scarp/gen/measure/experiments.hpp"
#include "scarp/gen/subdivision/displacement.hpp"
#include "scarp/gen/subdivision/lattice.hpp"
#include "scarp/tests/gen/support.hpp"

namespace scarp::test {
namespace {

using std::numbers::pi;

const std::vector<std::string> square_schemes = {"square", "diamond-square", "square-square", "lewis"};
const std::vector<std::string> all_schemes = {"triangle",       "hexagon",       "square",
                                              "diamond-square", "square-square", "lewis"};

TEST(BrownianIsland, HasAMeanAreaOfPiOverFiveAndNotPiOverSix) {
  const Estimate area = over_seeds(
      keys("algorithm = 'brownian-island', steps = 65536, size = 768, extent = 3, drawing = 'fill'"), 200,
      [](const Terrain& island) { return Ratio{9 * land_share(island, 0)}; });
  EXPECT_NEAR(area.value, pi / 5, 0.035);
  EXPECT_GT(area.value - 2 * area.margin, pi / 6);
}

TEST(BrownianIsland, HasACoastOfDimensionNearFourThirds) {
  const Estimate dimension =
      over_seeds(keys("algorithm = 'brownian-island', steps = 1048576, size = 1025"), 6,
                 [](const Terrain& island) { return Ratio{coast_dimension(island, 0).value_or(0)}; });
  EXPECT_GT(dimension.value, 1.2);  // Box counts on a raster read low.
  EXPECT_LT(dimension.value, 1.36);
}

TEST(BrownianIsland, IsAClosedWalkWithUnitVariancePerUnitTime) {
  const BrownianLoop loop = brownian_loop(3, {100, 100}, {.steps = 30'001});
  EXPECT_EQ(loop.path.front().x, loop.path.back().x);
  double squares = 0;
  for (std::size_t n = 1; n < loop.path.size(); ++n)
    squares += std::pow((loop.path[n].x - loop.path[n - 1].x) * loop.spacing, 2);
  EXPECT_NEAR(squares, 1, 0.03);
}

TEST(BrownianIsland, FillsWhatIsEnclosedEvenWhereTheLoopWindsZeroTimes) {
  // A square walked once each way.
  const BrownianLoop loop{
      {{10, 10}, {30, 10}, {30, 30}, {10, 30}, {10, 10}, {10, 30}, {30, 30}, {30, 10}, {10, 10}}, 1};
  const Grid<float> inland = distance_inland(loop, {41, 41});
  EXPECT_FLOAT_EQ(inland(20, 20), 10.5);
  EXPECT_FLOAT_EQ(inland(33, 34), -4.5);
  // A window that shows only a part of the loop has the same land.
  EXPECT_FLOAT_EQ(distance_inland(loop, {21, 21})(20, 20), 10.5);
}

TEST(BrownianIsland, IsAboveZeroExactlyOnItsFill) {
  const Terrain island = generated("algorithm = 'brownian-island', size = 200");
  const Terrain fill = generated("algorithm = 'brownian-island', size = 200, drawing = 'fill'");
  EXPECT_EQ(island.sea_level, 0);
  EXPECT_TRUE(std::ranges::equal(island.heights.values(), fill.heights.values(),
                                 [](float a, float b) { return (a > 0) == (b > 0); }));
}

TEST(Fbm, HasNoNegativeEigenvalue) {
  for (const double hurst : {0.01, 0.5, 0.75, 0.76, 0.9, 0.99}) {
    const SteinEmbedding embedding = stein_embedding(hurst == 0.9 ? Size{513, 513} : Size{120, 70}, hurst);
    EXPECT_GT(std::ranges::min(embedding.variances.values()), 0) << hurst;
  }
}

TEST(Fbm, EmbedsExactlyTheFractionalVariogram) {
  for (const double hurst : {0.2, 0.75, 0.9}) {
    const SteinEmbedding embedding = stein_embedding({25, 14}, hurst);
    const Size torus = embedding.torus;
    for (const Step lag : {Step{1, 0}, {0, 1}, {1, 1}, {24, 0}, {24, 13}}) {
      double expected = embedding.tilt * embedding.tilt * (lag.i * lag.i + lag.j * lag.j);
      for (int ky = 0; ky < torus.height; ++ky) {
        for (int kx = 0; kx < torus.width; ++kx) {
          const double phase = 2 * pi * (1.0 * kx * lag.i / torus.width + 1.0 * ky * lag.j / torus.height);
          expected += 2 * (1 - std::cos(phase)) *
                      embedding.variances(std::min(kx, torus.width - kx), std::min(ky, torus.height - ky));
        }
      }
      EXPECT_NEAR(expected, 2 * std::pow(std::hypot(lag.i, lag.j) / std::hypot(24, 13), 2 * hurst), 1e-11);
    }
  }
}

TEST(Fbm, DrawsThatVariogramAtLagOneAtLongLagsAndOnDiagonals) {
  for (const double hurst : {0.3, 0.9}) {
    for (const Step lag : {Step{1, 0}, {1, 1}, {0, 16}, {16, 16}}) {
      const double exact = 2 * std::pow(std::hypot(lag.i, lag.j) / std::hypot(16, 16), 2 * hurst);
      const Estimate ratio = over_seeds(keys("algorithm = 'fbm', hurst = {}, size = 17", hurst), 1200,
                                        [&](const Terrain& surface) {
                                          return Ratio{mean_squared_difference(surface, lag.i, lag.j), exact};
                                        });
      EXPECT_NEAR(ratio.value, 1, 1.7 * ratio.margin) << hurst << " at " << lag.i << ", " << lag.j;
      EXPECT_LT(ratio.margin, 0.1);
    }
  }
}

TEST(Surfaces, MeasureAsTheHThatWasAskedFor) {
  const std::map<std::string, double> tolerances = {{"fbm", 0.02},
                                                    {"lewis", 0.04},
                                                    {"spectral", 0.06},
                                                    {"triangle", 0.08},
                                                    {"square", 0.08},
                                                    {"hexagon", 0.08},
                                                    {"diamond-square", 0.08},
                                                    {"square-square", 0.1},
                                                    {"midpoint-profile", 0.08}};
  for (const auto& [name, tolerance] : tolerances) {
    for (const double hurst : {0.3, 0.6, 0.9}) {
      const Value table = keys("algorithm = '{}', hurst = {}, size = '{}'", name, hurst,
                               name == "midpoint-profile" ? "8193x2" : "513");
      const Estimate measured = over_seeds(table, name == "fbm" ? 6 : 12, [](const Terrain& surface) {
        return Ratio{hurst_exponent(surface).value_or(0)};
      });
      EXPECT_NEAR(measured.value, hurst, tolerance) << name;
    }
  }
}

TEST(Surfaces, KeepTheirShapeAtALargerSize) {
  for (const std::string name : {"triangle", "hexagon", "square-square", "spectral", "simplex", "voronoi"}) {
    const Terrain coarse = generated("algorithm = '{}', size = 129", name);
    EXPECT_LT(greatest_difference(coarse, generated("algorithm = '{}', size = 385", name), 3),
              0.08 * height_range(coarse.heights).span())
        << name;
  }
  for (const std::string name : {"square", "diamond-square", "lewis", "midpoint-profile"}) {
    // 1025 is made in several blocks, so this also shows that blocks agree.
    EXPECT_EQ(greatest_difference(generated("algorithm = '{}', size = 257", name),
                                  generated("algorithm = '{}', size = 1025", name), 4),
              0)
        << name;
  }
}

TEST(Displacement, AddsLessAtEachLevel) {
  for (const std::string& name : all_schemes) {
    const Terrain whole = generated("algorithm = '{}', size = 257", name);
    const auto missing_after = [&](int levels) {
      const Terrain coarse = generated("algorithm = '{}', size = 257, levels = {}", name, levels);
      EXPECT_EQ(coarse.tilings.size(), levels + 1U);
      return greatest_difference(coarse, whole);
    };
    EXPECT_LT(missing_after(3), 0.7 * missing_after(1)) << name;
    EXPECT_LT(missing_after(6), 0.4 * missing_after(3)) << name;
  }
}

TEST(Displacement, TakesRoughnessAsTwoToTheMinusH) {
  EXPECT_LT(greatest_difference(generated("algorithm = 'lewis', size = 65, hurst = 0.7"),
                                generated("algorithm = 'lewis', size = 65, roughness = {}", std::exp2(-0.7))),
            1e-6);
}

TEST(Displacement, OffsetsEachPointFromItsParentsByTheRoughnessFunction) {
  constexpr double hurst = 0.9;
  for (const std::string& name : all_schemes) {
    const Scheme scheme = dynamic_cast<Displacement&>(*make_algorithm(name)).scheme();
    const int factor = scheme.factor();
    const Region region{{-8, -8}, {60 * factor + 8, 60 * factor + 8}};
    const Patch old = Lattice(scheme, {7, hurst, 1, 0}).patch(region);
    const Patch fine = Lattice(scheme, {7, hurst, 1, scheme.levels_per_round()}).patch(region);
    for (const Rule& rule : scheme.rules) {
      double weights = 0;
      for (const Parent& parent : rule.parents) weights += parent.weight;
      EXPECT_NEAR(weights, 1, 1e-6);
      double squares = 0;
      for (int cell = 0; cell < 3600; ++cell) {
        const Step at{cell % 60 * factor + rule.place.i, cell / 60 * factor + rule.place.j};
        double offset = fine.at(at.i, at.j);
        for (const Parent& parent : rule.parents) {
          const Step from{at.i + parent.offset.i, at.j + parent.offset.j};
          offset -=
              parent.weight * (scheme.replaces ? old.at(from.i / 2, from.j / 2) : fine.at(from.i, from.j));
        }
        squares += offset * offset;
      }
      EXPECT_NEAR(std::sqrt(squares / 3600) / (rule.deviation * std::pow(factor, -hurst)), 1, 0.05) << name;
    }
  }
}

TEST(Displacement, TurnsHexagonsThirtyDegreesWithACornerAtEachOldCentre) {
  const std::vector<Tiling> tilings = generated("algorithm = 'hexagon', size = 100").tilings;
  for (std::size_t level = 1; level < tilings.size(); ++level) {
    const Point old = tilings[level - 1].edge;
    const Point edge = tilings[level].edge;
    const double length = std::hypot(edge.x, edge.y);
    EXPECT_NEAR(std::hypot(old.x, old.y) / length, std::sqrt(3), 1e-9);
    EXPECT_NEAR((old.x * edge.x + old.y * edge.y) / (length * length), 1.5, 1e-9);
    // The old centre, in steps along `edge` and along `edge` turned by 60°.
    const Point from{tilings[level - 1].origin.x - tilings[level].origin.x,
                     tilings[level - 1].origin.y - tilings[level].origin.y};
    const double j = (edge.x * from.y - edge.y * from.x) / (length * length) / std::sin(pi / 3);
    const double i = (edge.x * from.x + edge.y * from.y) / (length * length) - j / 2;
    EXPECT_NEAR(std::remainder(i, 1), 0, 1e-6);
    EXPECT_NEAR(std::abs(std::remainder(i - j, 3)), 1, 1e-6);
  }
}

TEST(Displacement, IsFlatWithinEachTriangleOfItsTilingWhenStoppedEarly) {
  for (const std::string name : {"triangle", "hexagon"}) {
    const Terrain terrain = generated("algorithm = '{}', size = 257, levels = 1", name);
    const Tiling cells = terrain.tilings.back();
    const auto triangle_of = [&](int x, int y) {
      const double squared = cells.edge.x * cells.edge.x + cells.edge.y * cells.edge.y;
      const double j = (cells.edge.x * (y - cells.origin.y) - cells.edge.y * (x - cells.origin.x)) / squared /
                       std::sin(pi / 3);
      const double i =
          (cells.edge.x * (x - cells.origin.x) + cells.edge.y * (y - cells.origin.y)) / squared - j / 2;
      return std::array{std::floor(i), std::floor(j), std::floor(i + j)};
    };
    for (int y = 0; y < 257; y += 5) {
      for (int x = 1; x < 256; ++x) {
        if (triangle_of(x - 1, y) != triangle_of(x + 1, y)) continue;
        ASSERT_NEAR(terrain.heights(x - 1, y) + terrain.heights(x + 1, y), 2 * terrain.heights(x, y), 2e-6)
            << name;
      }
    }
  }
}

TEST(Tiles, MatchAtOppositeEdgesAndRunOnAcrossThem) {
  std::vector<std::string> recipes = {"algorithm = 'spectral'"};
  for (const std::string& name : square_schemes)
    recipes.push_back(fmt::format("algorithm = '{}', tile = true", name));
  for (const char* filters : {"'blur'", "{ kind = 'blur', radius = 9, steep = 0.5 }", "'erosion,power'"})
    recipes.push_back(fmt::format("algorithm = 'lewis', tile = true, filters = {}", filters));
  for (const std::string& recipe : recipes) {
    for (const Size size : {Size{65, 65}, {300, 200}, {31, 700}}) {
      const Value table = keys("{}, size = '{}x{}'", recipe, size.width, size.height);
      const Grid<float> tile = Recipe(table).generate().heights;
      for (int y = 0; y < size.height; ++y) ASSERT_EQ(tile(0, y), tile(size.width - 1, y)) << recipe;
      for (int x = 0; x < size.width; ++x) ASSERT_EQ(tile(x, 0), tile(x, size.height - 1)) << recipe;
    }
    // A kink at the seam would show here. Half a tile along is the same kind of place on the lattice.
    const Estimate kink = over_seeds(keys("{}, size = 129", recipe), 40, [](const Terrain& terrain) {
      const Grid<float>& tile = terrain.heights;
      Ratio squares{0, 0};
      for (int y = 0; y < 128; ++y) {
        squares.numerator += std::pow(tile(127, y) - 2 * tile(0, y) + tile(1, y), 2);
        squares.denominator += std::pow(tile(63, y) - 2 * tile(64, y) + tile(65, y), 2);
      }
      return squares;
    });
    EXPECT_NEAR(kink.value, 1, 0.35) << recipe;
  }
}

}  // namespace
}  // namespace scarp::test
