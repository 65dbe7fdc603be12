// Statistics, sea and ice, and the filters.
#include <numbers>

#include "scarp/core/height_file.hpp"
#include "scarp/core/parallel.hpp"
#include "scarp/gen/algorithm.hpp"
#include "scarp/gen/maths/normal.hpp"
#include "scarp/gen/measure/coverage.hpp"
#include "scarp/gen/measure/experiments.hpp"
#include "scarp/gen/measure/quantile.hpp"
#include "scarp/tests/gen/support.hpp"

namespace scarp::test {
namespace {

using std::numbers::pi;

Terrain with_holes(Terrain terrain) {
  for (int y = 10; y < 20; ++y) std::fill_n(&terrain.heights(12, y), 9, NAN);
  terrain.heights(0, 0) = NAN;
  return terrain;
}

TEST(Statistics, LeaveHolesOut) {
  const Summary summary =
      summarise(terrain_of({2, 2}, [](int x, int y) { return x == 1 && y == 1 ? NAN : 3.0 * (x + 2 * y); }));
  EXPECT_EQ(summary.mean, 3);
  EXPECT_DOUBLE_EQ(summary.deviation, std::sqrt(6));
  EXPECT_EQ(summary.missing, 1U);

  const Terrain whole = generated("algorithm = 'spectral', size = 257");
  EXPECT_NEAR(hurst_exponent(with_holes(whole)).value_or(0), hurst_exponent(whole).value_or(9), 0.005);
  EXPECT_NEAR(coast_dimension(with_holes(whole), 0).value_or(0), coast_dimension(whole, 0).value_or(9), 0.02);
  for (const Point point : profile_spectrum(with_holes(whole))) EXPECT_GT(point.y, 0);
}

TEST(Statistics, WeighASphereByArea) {
  // Half the pixels lie beyond 45°, on 1 − sin 45° of the area.
  const Terrain caps = terrain_of(
      {200, 100}, [](int, int y) { return y < 25 || y >= 75 ? 1 : 0; }, Domain::sphere);
  EXPECT_NEAR(land_share(caps, 0), 1 - std::sin(pi / 4), 1e-5);
  EXPECT_NEAR(summarise(caps).mean, 1 - std::sin(pi / 4), 1e-9);
}

TEST(Statistics, FindNoHInAPlaneAndZeroInWhiteNoise) {
  EXPECT_FALSE(
      hurst_exponent(terrain_of({200, 200}, [](int x, int y) { return 1000 + 0.37 * x - 0.11 * y; })));
  const Terrain white = terrain_of({256, 256}, [](int x, int y) { return 3 * normal(hash(x, y)); });
  EXPECT_NEAR(hurst_exponent(white).value_or(9), 0, 0.01);
  EXPECT_NEAR(variogram(white).front().y, 6 * 9, 1);
  EXPECT_NEAR(profile_spectrum(white).end()[-3].y, 9, 0.5);
}

TEST(Statistics, FindTheSpectrumOfFractionalBrownianMotion) {
  const Curve spectrum = profile_spectrum(generated("algorithm = 'fbm', hurst = 0.6, size = 513"));
  EXPECT_NEAR(fit_power_law(spectrum, 1.0 / 64, 1.0 / 8).value_or(PowerLaw{}).exponent, -2.2, 0.1);
}

TEST(Coast, OfADiscIsACircleOfDimensionOne) {
  const Terrain cone =
      terrain_of({513, 513}, [](int x, int y) { return 200 - std::hypot(x - 250, y - 260); });
  EXPECT_NEAR(coast_dimension(cone, 0).value_or(0), 1, 0.03);
  EXPECT_FALSE(coast_dimension(cone, 500));
  const auto lines = coastlines(cone.heights, 0);
  ASSERT_EQ(lines.size(), 1U);
  for (const Point point : lines.front()) ASSERT_NEAR(std::hypot(point.x - 250, point.y - 260), 200, 0.01);
  EXPECT_EQ(coastlines(terrain_of({30, 30},
                                  [](int x, int y) { return 3 - std::abs(std::hypot(x - 15, y - 15) - 9); })
                           .heights,
                       0)
                .size(),
            2U);
}

TEST(Flood, MeetsItsShareEvenWhereHeightsTie) {
  for (const std::string recipe : {"algorithm = 'lewis'", "algorithm = 'faults'",
                                   "algorithm = 'faults', faults = 3", "algorithm = 'faults', faults = 0"}) {
    for (const double share : {0.0, 0.3, 0.71, 1.0}) {
      const Terrain before = with_holes(generated("{}, size = 256", recipe));
      Terrain terrain = before;
      EXPECT_NEAR(land_share(terrain, flood(terrain, share)), 1 - share, 5e-4) << recipe;
      EXPECT_TRUE(std::ranges::equal(
          before.heights.values(), terrain.heights.values(),
          [](float was, float is) { return std::isnan(was) ? std::isnan(is) : std::abs(is - was) <= 0.5; }))
          << recipe;
    }
  }
}

TEST(PolarIce, CoversItsShareOfTheAreaAroundThePoles) {
  const Terrain planet = generated("algorithm = 'faults', size = 256");
  for (const double share : {0.0, 0.1, 1.0}) {
    EXPECT_NEAR(share_above(polar_ice(planet, 0, share), Domain::sphere, 0), share, 5e-4);
  }
  const Grid<float> ice = polar_ice(planet, 0, 0.2);
  EXPECT_GT(std::min(ice(9, 0), ice(9, 127)), 0);
  EXPECT_LT(std::ranges::max(ice.row(64)), 0);
}

TEST(EveryFilter, KeepsHolesAndItsBitsAndUsesEachParameter) {
  for (const FilterInfo& info : filter_catalogue()) {
    const auto apply = [&](const Terrain& terrain, const Value& settings = {}) {
      Value all = info.name == "pin"     ? keys("points = [[-1, 0, 1], [1, 0, 0]]")
                  : info.name == "coast" ? keys("shape = 'value'")
                                         : Value();
      if (info.name == "erosion") all.set("resolution", 48);
      all.merge(settings);
      return filtered(terrain, info.name, all);
    };
    for (const std::string domain : {"plane", "sphere"}) {
      const Terrain given = with_holes(generated("algorithm = 'simplex', size = 70, domain = '{}'", domain));
      const Terrain usual = apply(given);
      const auto holes_kept = [&](const Terrain& terrain) {
        return std::ranges::equal(
            terrain.heights.values(), given.heights.values(), {}, [](float h) { return !std::isfinite(h); },
            [](float h) { return std::isnan(h); });
      };
      EXPECT_TRUE(holes_kept(usual)) << info.name;
      for (const ParameterInfo& parameter : info.parameters) {
        const std::vector<std::string>& names = parameter.allowed.names;
        if (!parameter.allowed.bounds && names.empty())
          continue;  // Terrains and files have tests of their own.
        Bounds bounds = parameter.allowed.bounds.value_or(Bounds{});
        if (parameter.name == "resolution") bounds.max = 100;
        const Terrain low =
            apply(given, Value::Table{{parameter.name, names.empty() ? Value(bounds.min) : names.front()}});
        const Terrain high =
            apply(given, Value::Table{{parameter.name, names.empty() ? Value(bounds.max) : names.back()}});
        EXPECT_TRUE(holes_kept(low) && holes_kept(high) && !same_bits(low, high))
            << info.name << "." << parameter.name;
      }
      const ThreadLimit one(1);
      EXPECT_TRUE(same_bits(apply(given), usual)) << info.name;
    }
    for (const Size size : {Size{2, 2}, {90, 2}, {40, 40}}) {
      EXPECT_TRUE(all_finite(apply(terrain_of(size, [](int, int) { return 5; })))) << info.name;
      EXPECT_TRUE(all_finite(apply(terrain_of(size, [](int x, int y) { return 1e30 * normal(hash(x, y)); }))))
          << info.name;
    }
  }
}

TEST(Filters, ChainInOrderAfterAFile) {
  const Scratch scratch;
  write_height_file(scratch / "ramp.exr", terrain_of({5, 2}, [](int x, int) { return 10 + x; }));
  const Terrain terrain = generated(
      "file = '{}', filters = [{{ kind = 'power', exponent = 2 }}, {{ kind = 'power', exponent = 1.5 }}]",
      (scratch / "ramp.exr").string());
  EXPECT_FLOAT_EQ(terrain.heights(2, 1), 10 + 4.0 / 8);
  EXPECT_EQ(Recipe(keys("algorithm = 'fbm', filters = 'island, blur'")).resolved(),
            Recipe(keys("algorithm = 'fbm', filters = [{{ kind = 'island' }}, 'blur']")).resolved());
}

TEST(Filters, BlurOnlyTheSteepPlacesOnRequest) {
  const Terrain cliff =
      terrain_of({100, 40}, [](int x, int y) { return (x < 50 ? 0 : 10) + 0.01 * normal(hash(x, y)); });
  const Terrain soft = filtered(cliff, "blur", keys("steep = 0.06"));
  EXPECT_GT(soft.heights(49, 20), 3);
  for (const int x : {0, 20, 44, 55, 99}) EXPECT_EQ(soft.heights(x, 20), cliff.heights(x, 20));
}

TEST(Filters, SurroundAnIslandWithSea) {
  for (int seed = 0; seed < 8; ++seed) {
    const Terrain island = generated(
        "algorithm = 'spectral', size = '90x60', seed = {}, filters = 'island,erosion,power'", seed);
    const float sea = island.sea_level.value_or(NAN);
    EXPECT_GT(land_share(island, sea), 0.03);
    for (int x = 0; x < 90; ++x) ASSERT_LE(std::max(island.heights(x, 0), island.heights(x, 59)), sea);
    for (int y = 0; y < 60; ++y) ASSERT_LE(std::max(island.heights(0, y), island.heights(89, y)), sea);
  }
}

TEST(Erosion, MakesSlopeAPowerOfDrainedArea) {
  for (const double concavity : {0.3, 0.5}) {
    const Value table = keys(
        "algorithm = 'simplex', size = 257, filters = {{ kind = 'erosion', strength = 1, hillslope = 0.004, "
        "base = 0.1, concavity = {} }}",
        concavity);
    const Estimate exponent = over_seeds(table, 4, [](const Terrain& terrain) {
      const Curve curve = slope_against_area(terrain, 0.1);
      const PowerLaw law = fit_power_law(curve, 2e-4, 2e-2).value_or(PowerLaw{});
      for (const Point point : curve) {
        if (point.x < law.from || point.x > law.to) continue;
        EXPECT_NEAR(point.y / (law.factor * std::pow(point.x, law.exponent)), 1, 0.25);
      }
      return Ratio{law.exponent};
    });
    EXPECT_NEAR(exponent.value, -concavity, 0.09);
  }
}

TEST(Erosion, FavoursNeitherTheAxesNorTheDiagonals) {
  // On a round island no direction is special, so slopes should face each of sixteen sectors about equally.
  const Terrain cone =
      filtered(terrain_of({385, 385}, [](int x, int y) { return -std::hypot(x - 192, y - 192); }), "erosion",
               keys("strength = 1, base = 0.25"));
  std::array<double, 4> facing{};
  for (int y = 64; y < 320; ++y) {
    for (int x = 64; x < 320; ++x) {
      const double angle = std::atan2(cone.heights(x, y + 1) - cone.heights(x, y - 1),
                                      cone.heights(x + 1, y) - cone.heights(x - 1, y));
      facing.at(std::lround(angle / (pi / 8) + 16) % 4) += 1.0 / (256 * 256);
    }
  }
  for (const double share : facing) EXPECT_NEAR(share, 0.25, 0.04);
}

}  // namespace
}  // namespace scarp::test
