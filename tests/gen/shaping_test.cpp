// The filters that shape a terrain, and the terrains that they take.
#include <fmt/core.h>

#include <map>
#include <numbers>

#include "scarp/core/files.hpp"
#include "scarp/core/geo/frame.hpp"
#include "scarp/core/height_file.hpp"
#include "scarp/core/image.hpp"
#include "scarp/core/parallel.hpp"
#include "scarp/gen/maths/normal.hpp"
#include "scarp/gen/maths/resample.hpp"
#include "scarp/gen/maths/sphere.hpp"
#include "scarp/gen/measure/quantile.hpp"
#include "scarp/gen/measure/statistics.hpp"
#include "scarp/tests/gen/support.hpp"

namespace scarp::test {
namespace {

using std::numbers::pi;

class Shaping : public testing::Test {
 protected:
  Recipe recipe(const std::string& text) const {
    return Recipe(parse_toml(text, {.source = "s.toml", .folder = folder_.path()}));
  }
  Terrain made(const std::string& text) const { return recipe(text).generate(); }
  void save(const std::string& name, const Terrain& terrain) const {
    write_height_file(folder_ / name, terrain);
  }

  Scratch folder_;
};

TEST_F(Shaping, MixFollowsItsFormulaUnderAMask) {
  save("a.npy", terrain_of({9, 5}, [](int x, int) { return x; }));
  save("b.npy", terrain_of({9, 5}, [](int, int y) { return y == 2 ? NAN : 2 * y; }));
  save("mask.npy", terrain_of({9, 5}, [](int x, int y) { return 100 + x + y; }));
  const std::map<std::string, std::function<double(double, double)>> modes = {
      {"add", std::plus()},
      {"multiply", std::multiplies()},
      {"min", [](double a, double b) { return std::min(a, b); }},
      {"max", [](double a, double b) { return std::max(a, b); }},
      {"replace", [](double, double b) { return b; }}};
  for (const auto& mode : modes) {
    for (const bool is_stretched : {false, true}) {
      const Terrain expected = terrain_of({9, 5}, [&](int x, int y) {
        return y == 2 ? x : x + 0.5 * (x + y) / 12 * (mode.second(x, is_stretched ? 5 - y : 2 * y) - x);
      });
      const Terrain mixed =
          made(fmt::format("file = 'a.npy'\nfilters = {{ kind = 'mix', with = 'b.npy', mode = '{}', amount = "
                           "0.5, mask = 'mask.npy'{} }}",
                           mode.first, is_stretched ? ", range = [5, 1]" : ""));
      EXPECT_LT(greatest_difference(mixed, expected), 1e-5) << mode.first;
    }
  }
}

TEST_F(Shaping, APlacedTerrainLiesAtItsPlaceAndAColourCountsByItsLightness) {
  write_file(folder_ / "a.asc",
             "ncols 4\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 10\n1 1 1 1\n1 1 1 1\n");
  write_file(folder_ / "b.asc", "ncols 2\nnrows 2\nxllcorner 20\nyllcorner 0\ncellsize 10\n5 6\n7 8\n");
  EXPECT_TRUE(
      std::ranges::equal(made("file = 'a.asc'\nfilters = { kind = 'mix', with = 'b.asc' }").heights.values(),
                         std::array{1, 1, 6, 7, 1, 1, 8, 9}));

  Image paint({4, 2}, {0, 0, 0, 1});
  paint(0, 0) = {1, 1, 1, 1};
  paint(1, 0) = {0, 1, 0, 1};
  write_image(folder_ / "paint.png", paint);
  const Terrain painted =
      made("file = 'a.asc'\nfilters = { kind = 'mix', with = 'paint.png', range = [0, 10] }");
  EXPECT_NEAR(painted.heights(0, 0), 11, 1e-5);
  EXPECT_NEAR(painted.heights(1, 0), 8.152, 1e-4);
}

TEST_F(Shaping, EveryFilterActsOnlyUnderItsMaskKeepsTilesAndReadsBack) {
  save("left.npy", terrain_of({65, 65}, [](int x, int) { return x < 32 ? 9 : 3; }));
  const std::string ground = "algorithm = 'spectral'\nsize = 65\n";
  for (const FilterInfo& info : filter_catalogue()) {
    SCOPED_TRACE(info.name);
    const std::string filter = fmt::format("filters = {{ kind = '{}'{}", info.name,
                                           info.name == "pin"     ? ", points = [[0, 0, 1], [-1, 0.5, 0]]"
                                           : info.name == "coast" ? ", shape = 'voronoi'"
                                                                  : "");
    const Terrain before = made(ground);
    const Terrain after = made(ground + filter + "}");
    EXPECT_FALSE(same_bits(before, after));
    const Recipe masked = recipe(ground + filter + ", mask = 'left.npy' }");
    const Terrain half =
        terrain_of({65, 65}, [&](int x, int y) { return (x < 32 ? after : before).heights(x, y); });
    EXPECT_TRUE(same_bits(Recipe(parse_toml(to_toml(masked.resolved()))).generate(), half));

    // The step across a seam is like those beside it.
    const Terrain tile = made(fmt::format("{}tile = true\n{}}}", ground, filter));
    std::array<double, 3> steps{};
    for (int along = 0; along < 65; ++along) {
      for (std::size_t n = 0; const int at : {62, 63, 0})
        steps.at(n++) += std::abs(tile.heights(at + 1, along) - tile.heights(at, along)) +
                         std::abs(tile.heights(along, at + 1) - tile.heights(along, at));
    }
    EXPECT_LT(steps[1], 1.5 * std::max(steps[0], steps[2]));

    for (const char* terrain :
         {"algorithm = 'spectral'\nsize = 129\n", "algorithm = 'plates'\nsize = 128\n"}) {
      const Terrain usual = made(terrain + filter + "}");
      const ThreadLimit limit(1);
      EXPECT_TRUE(same_bits(made(terrain + filter + "}"), usual));
      EXPECT_TRUE(all_finite(usual));
    }
  }
}

TEST(Warp, ShiftsByItsAmountOnAPlaneAndOnASphere) {
  // Splines reproduce a ramp, so its change is the shift along it. The edges hold back a little of that.
  const Terrain ramp = terrain_of({257, 257}, [](int x, int) { return x / 256.0; });
  const Terrain axis = terrain_of(
      {256, 128}, [](int, int y) { return latitude_of(y, 128).sin; }, Domain::sphere);
  const auto shift_of = [](const Terrain& terrain) {
    const Terrain warped = filtered(terrain, "warp", keys("amount = 0.01, frequency = 4"));
    double squares = 0;
    double area = 0;
    for (int y = 0; y < terrain.heights.height(); ++y) {
      for (int x = 0; x < terrain.heights.width(); ++x) {
        squares += row_weight(terrain, y) * std::pow(warped.heights(x, y) - terrain.heights(x, y), 2);
        area += row_weight(terrain, y);
      }
    }
    return std::sqrt(squares / area);
  };
  EXPECT_NEAR(shift_of(ramp), 0.01 / std::numbers::sqrt2, 0.0004);
  // Of a shift of 0.02 radii, a third of the square lies along the axis.
  EXPECT_NEAR(shift_of(axis), 0.02 * std::numbers::inv_sqrt3, 0.0012);
}

TEST(Portable, FindsAnglesToTheLastBits) {
  for (int n = -999; n < 1000; ++n)
    EXPECT_NEAR(portable::turns_of(3 * std::cos(n * pi / 1000), 3 * std::sin(n * pi / 1000)), n / 2000.0,
                3e-16);
}

TEST_F(Shaping, PinsAreMetAndLeaveNoPimple) {
  for (const bool is_sphere : {false, true}) {
    const std::string ground = is_sphere ? "algorithm = 'simplex'\ndomain = 'sphere'\nsize = 512\n"
                                         : "algorithm = 'spectral'\nsize = 257\n";
    const Terrain before = made(ground);
    const double span = height_range(before.heights).span();
    std::vector<std::array<double, 3>> pins;
    std::string list;
    for (int n = 0; n < 8; ++n) {
      const auto spread = [&](int which) { return 1.8 * uniform(hash(n, which)) - 0.9; };
      pins.push_back(
          {spread(0) * (is_sphere ? 180 : 1), spread(1) * (is_sphere ? 70 : 1), spread(2) * span / 2});
      list += fmt::format("[{}, {}, {}],", pins[n][0], pins[n][1], pins[n][2]);
    }
    const Terrain after = made(fmt::format("{}filters = {{ kind = 'pin', points = [{}] }}", ground, list));
    EXPECT_NEAR(hurst_exponent(after).value_or(0), hurst_exponent(before).value_or(9), 0.05);
    const auto prominence = [](const Terrain& terrain, int x, int y) {
      const Grid<float>& at = terrain.heights;
      return std::abs(at(x, y) - (at(x + 3, y) + at(x - 3, y) + at(x, y + 3) + at(x, y - 3)) / 4);
    };
    float own_greatest = 0;
    for (int y = 3; y < 253; ++y) {
      for (int x = 3; x < 253; ++x) own_greatest = std::max(own_greatest, prominence(before, x, y));
    }
    for (const auto& [east, north, height] : pins) {
      const Point at = MapFrame(after).sample_at(MapPoint{east, north});
      const int x = static_cast<int>(std::lround(at.x));
      const int y = static_cast<int>(std::lround(at.y));
      EXPECT_NEAR(interpolated(after.heights, after.domain, at), height, 1e-6 * span);
      EXPECT_LT(prominence(after, x, y), 1.5 * own_greatest);
    }
  }
}

TEST_F(Shaping, NearPinsMakeACliffAndNoMountainBeyondIt) {
  save("level.npy", terrain_of({257, 257}, [](int, int) { return 0; }));
  for (const int apart : {1, 6, 30}) {
    const Terrain terrain = made(fmt::format(
        "file = 'level.npy'\nfilters = {{ kind = 'pin', points = [[0, 0, 1], [{}, 0, 0], [-0.6, 0.6, 0]] }}",
        apart / 128.0));
    EXPECT_EQ(terrain.heights(128, 128), 1);
    EXPECT_EQ(terrain.heights(128 + apart, 128), 0);
    EXPECT_LT(height_range(terrain.heights).span(), 2) << apart;
  }
}

TEST_F(Shaping, AFewPinsInMetresKeepTheRoughness) {
  const Terrain terrain = made(
      "algorithm = 'spectral'\nsize = 257\nfilters = { kind = 'pin', points = [[0.25, 0.5, 1500], [-0.5, "
      "-0.5, 100]] }");
  EXPECT_NEAR(hurst_exponent(terrain).value_or(0), 0.9, 0.07);
}

TEST_F(Shaping, PinsBetweenSamplesLeaveASlopeEven) {
  // A flat spot at each nearest sample would be off by up to half a step.
  std::string points;
  for (int n = 0; n < 400; ++n) {
    const double east = 1.9 * uniform(hash(n, 0)) - 0.95;
    points += fmt::format("[{}, {}, {}],", east, 1.9 * uniform(hash(n, 1)) - 0.95, 64 * (east + 1));
  }
  const Terrain slope = terrain_of({129, 129}, [](int x, int) { return x; });
  save("slope.npy", slope);
  EXPECT_LT(greatest_difference(
                made("file = 'slope.npy'\nfilters = { kind = 'pin', points = [" + points + "] }"), slope),
            1e-3);
}

TEST_F(Shaping, ASoftStrokeOnAClearSheetAndAFileOfAreasAreMasks) {
  Image sheet({65, 65}, {0, 0, 0, 0});
  for (int y = 0; y < 65; ++y) {
    for (int x = 0; x < 65; ++x) sheet(x, y).alpha = static_cast<float>(x) / 64;
  }
  write_image(folder_ / "black.png", sheet, {});
  write_file(folder_ / "east.csv", "WKT\n\"POLYGON ((0.01 -2, 2 -2, 2 2, 0.01 2, 0.01 -2))\"\n");
  save("level.npy", terrain_of({65, 65}, [](int, int) { return 0; }));
  const auto raised = [&](const std::string& mask) {
    return made("file = 'level.npy'\nfilters = { kind = 'mix', with = 'level.npy', range = [0, 1], mask = '" +
                mask + "' }");
  };
  EXPECT_LT(
      greatest_difference(raised("black.png"), terrain_of({65, 65}, [](int x, int) { return x / 64.0; })),
      1 / 255.0);
  EXPECT_EQ(greatest_difference(raised("east.csv"), terrain_of({65, 65}, [](int x, int) { return x > 32; })),
            0);
}

TEST_F(Shaping, ARiversLineIsPinnedFromEveryFormat) {
  const std::map<std::string, std::string> files = {
      {"a.geojson", R"({"type": "LineString", "coordinates": [[-0.5, 0, 3], [0.5, 0, 1]]})"},
      {"a.csv", "WKT\n\"LINESTRING Z (-0.5 0 3, 0.5 0 1)\"\n"}};
  for (const auto& [name, text] : files) {
    write_file(folder_ / name, text);
    const Terrain terrain =
        made("algorithm = 'lewis'\nsize = 65\nfilters = { kind = 'pin', file = '" + name + "' }");
    for (int x = 16; x <= 48; ++x) EXPECT_NEAR(terrain.heights(x, 32), 3 - (x - 16) / 16.0, 1e-6) << name;
  }
  const std::map<std::string, std::string> points = {
      {"b.csv", "lon;lat;Elevation (m)\n45;45;7,5\n"},
      {"b.gpx", "<gpx><wpt lon='45' lat='45'><ele>7.5</ele></wpt></gpx>"},
      {"b.kml", "<kml><Placemark><Point><coordinates>45,45,7.5</coordinates></Point></Placemark></kml>"},
      {"b.geojson",
       R"({"type": "Feature", "properties": {"height": 7.5}, "geometry": {"type": "Point", "coordinates": [45, 45]}})"}};
  for (const auto& [name, text] : points) {
    write_file(folder_ / name, text);
    EXPECT_EQ(made("algorithm = 'plates'\nsize = 36\nfilters = { kind = 'pin', file = '" + name + "' }")
                  .heights(22, 4),
              7.5)
        << name;
  }
}

TEST_F(Shaping, ACoarseSurveyInMetresGainsDetail) {
  const Terrain fine = generated("algorithm = 'spectral', size = 257, seed = 9");
  const Terrain survey =
      terrain_of({9, 9}, [&](int x, int y) { return 2000 + 3000 * fine.heights(32 * x, 32 * y); });
  save("survey.npy", survey);
  const Terrain detailed =
      made("algorithm = 'spectral'\nsize = 257\nfilters = { kind = 'pin', file = 'survey.npy' }");
  EXPECT_EQ(greatest_difference(survey, detailed, 32), 0);
  EXPECT_NEAR(hurst_exponent(detailed).value_or(0), 0.9, 0.07);
}

TEST_F(Shaping, ACoastFollowsItsOutlineAndIsFractalAllAlongEvenOnSmoothGround) {
  constexpr int side = 513;
  save("dome.npy", terrain_of({side, side}, [](int x, int y) { return -std::hypot(x - 256, y - 256); }));
  save("square.npy", terrain_of({64, 64}, [](int x, int y) {
         return std::max(std::abs(x - 31.5), std::abs(y - 31.5)) < 16;
       }));
  write_file(folder_ / "square.csv",
             "WKT\n\"POLYGON ((-0.5 -0.5, 0.5 -0.5, 0.5 0.5, -0.5 0.5, -0.5 -0.5))\"\n");
  for (const std::string shape : {"square.npy", "square.csv"}) {
    const Terrain island = made("file = 'dome.npy'\nfilters = { kind = 'coast', shape = '" + shape + "' }");
    const auto is_land = [&](int x, int y) { return island.heights(x, y) > island.sea_level.value_or(NAN); };
    std::array<int, 4> shore{};
    for (int y = 1; y < side; ++y) {
      for (int x = 1; x < side; ++x) {
        const int outside = std::max(std::abs(x - 256), std::abs(y - 256)) - 128;
        if (std::abs(outside) > 0.025 * side) {
          ASSERT_EQ(is_land(x, y), outside < 0) << x << ", " << y;
        }
        shore.at((x > y ? 1 : 0) + (x + y > side ? 2 : 0)) +=
            (is_land(x, y) != is_land(x - 1, y) ? 1 : 0) + (is_land(x, y) != is_land(x, y - 1) ? 1 : 0);
      }
    }
    for (const int length : shore) EXPECT_GT(length, 1.5 * 256) << shape;  // A straight side has 256 steps.
  }
}

TEST_F(Shaping, WhatCannotBeDoneIsRefused) {
  save("level.npy", terrain_of({8, 8}, [](int, int) { return 4; }));
  write_file(folder_ / "road.csv", "WKT\n\"LINESTRING (0 0, 0.5 0)\"\n");
  const std::map<std::string, std::string> causes = {
      {"kind = 'blur', mask = 'level.npy'", "s.toml:3: the mask has no range"},
      {"kind = 'coast', shape = 'level.npy'", "shape is empty"},
      {"kind = 'coast', shape = 'road.csv'", "shape is empty"},
      {"kind = 'coast'", "needs a shape"},
      {"kind = 'pin'", "needs points"},
      {"kind = 'pin', points = [[0.1, 0, 1], [0, 0, 0], [0.1, 0, 2]]", "contradict"},
      {"kind = 'pin', points = [[3, 0, 1]]", "off the terrain"},
      {"kind = 'pin', file = 'road.csv'", "no height at 0, 0"},
      {"kind = 'mix', with = 'simplx'", "Did you mean 'simplex'"}};
  for (const auto& cause : causes)
    EXPECT_TRUE(refused([&] { made("algorithm = 'lewis'\nsize = 33\nfilters = {" + cause.first + "}"); },
                        {cause.second}));

  Value table = keys("algorithm = 'value', size = 8");
  const auto nest = [&] {
    table = Value::Table{
        {"algorithm", "value"}, {"size", 8}, {"filters", Value::Table{{"kind", "mix"}, {"with", table}}}};
  };
  for (int depth = 0; depth < 32; ++depth) nest();
  EXPECT_TRUE(all_finite(Recipe(table).generate()));
  nest();
  EXPECT_TRUE(refused([&] { const Recipe deep(table); }, {"32 deep"}));
}

TEST(Plates, HeightsHaveTwoModesAndTrenchesLieBesideRanges) {
  for (int seed = 1; seed <= 4; ++seed) {
    const Terrain planet = generated("algorithm = 'plates', size = 256, seed = {}", seed);
    const auto share_between = [&](float low, float high) {
      return share_above(planet.heights, Domain::sphere, low) -
             share_above(planet.heights, Domain::sphere, high);
    };
    EXPECT_GT(share_between(-0.05F, 0.1F), 3 * share_between(-0.25F, -0.1F));
    EXPECT_GT(share_between(-0.5F, -0.35F), 3 * share_between(-0.25F, -0.1F));
    // Within 10° of the deepest places there is ground far above the ocean floor.
    const auto deepest =
        static_cast<int>(std::ranges::min_element(planet.heights.values()) - planet.heights.values().begin());
    float highest = -1;
    for (int y = std::max(deepest / 256 - 7, 0); y <= std::min(deepest / 256 + 7, 127); ++y) {
      const int reach = static_cast<int>(std::min(7 / latitude_of(y, 128).cos, 128.0));
      for (int x = -reach; x <= reach; ++x)
        highest = std::max(highest, planet.heights((deepest + 256 + x) % 256, y));
    }
    EXPECT_LT(planet.heights.values()[deepest], -0.65);
    EXPECT_GT(highest, 0);
  }
  EXPECT_EQ(generated("algorithm = 'plates', size = 32, crop = [0, 0, 20, 20]").sea_level, 0);
}

}  // namespace
}  // namespace scarp::test
