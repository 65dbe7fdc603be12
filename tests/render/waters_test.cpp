// Lakes, rivers and shores.
#include "scarp/render/shapes/waterways.hpp"
#include "scarp/render/surfaces/surf.hpp"
#include "scarp/tests/render/stage.hpp"

namespace scarp::test {
namespace {

/// Two bowls, whose rims are at 1 in the west and at 0.5 in the east.
Terrain two_bowls() {
  return plane(129, [](double x, double y) {
    const double bowl = std::min(std::hypot(std::abs(x) - 0.5, y) / 0.3, 1.0);
    return (x < 0 ? 0.5 : 0) + 0.5 * bowl * bowl;
  });
}

TEST(Lakes, EachLiesLevelAtItsOwnHeightAndMirrorsTheSky) {
  const Film film = render(nature({"water.lakes=0.8", "sun.irradiance=0", "sky.radiance=1",
                                   "water.colour=#000000", "water.clarity=0.0001"}),
                           two_bowls());
  for (const int aside : {-5, 0, 5}) {
    EXPECT_NEAR(4 - film.depth(16 + aside, 32).red, 0.4 * 0.9, 1e-4);
    EXPECT_NEAR(4 - film.depth(48, 32 + aside).red, 0.4 * 0.4, 1e-4);
  }
  EXPECT_NEAR(film.radiance(16, 32).green, std::pow(0.333 / 2.333, 2), 1e-4);  // Fresnel's, head on.
}

TEST(Lakes, AndRiversShowOnAMap) {
  const auto is_wet = [](const Rgba& pixel) { return pixel.red < 0.5; };
  const Film lakes =
      render(nature({"view.kind=map", "camera.zoom=1", "water.lakes=0.8", "image.size=128"}), two_bowls());
  EXPECT_NEAR(share_where(lakes.albedo, is_wet), 2 * std::numbers::pi * 0.09 * 0.8 / 4, 0.006);

  const Terrain valley = plane(129, [](double x, double y) { return std::abs(x) + 0.8 * y; });
  const Film river = render(
      nature({"view.kind=map", "camera.zoom=1", "water.rivers=0.3", "view.span=4000", "image.size=1000"}),
      valley);
  const auto width_from = [&](int top) {
    double pixels = 0;
    for (int row = top; row < top + 300; ++row) {
      for (int column = 490; column < 510; ++column) pixels += 1 - river.albedo(column, row).red;
    }
    return pixels / 300;
  };
  EXPECT_GT(width_from(200), 0.5);
  EXPECT_GT(width_from(680), 1.2 * width_from(200));
  EXPECT_EQ(river.albedo(400, 950).red, 1);
}

TEST(Lakes, ShowOnAGlobe) {
  Terrain planet = sphere(128, [](double lat, double lon) {
    return std::abs(lon) > 2 ? -1 : 1 + std::min(std::hypot(lat, lon), 0.3);
  });
  planet.sea_level = 0;
  const auto middle = [&](const char* lakes) {
    const Value settings =
        parse_toml(std::string("terrain.algorithm = 'faults'\nview.latitude = 0\n") +
                   "image = { size = 32, samples = 1, layers = 'albedo' }\nwater.lakes = " + lakes);
    return render(read_scene(settings), planet).albedo(16, 16);
  };
  EXPECT_GT(middle("1").blue, 2 * middle("1").red);
  EXPECT_LT(middle("0").blue, 1.2 * middle("0").red);
}

TEST(Rivers, EndInADeltaOnAShelfAndInAnEstuaryOnADeepCoast) {
  // A valley that runs south, to a shore at y = −0.5.
  const auto coast = [](double depth) {
    const Terrain valley = plane(
        129, [=](double x, double y) { return y < -0.5 ? -depth : std::abs(x) + 0.5 * (y + 0.5) + 1e-3; });
    return Waterways(valley, 0.f, {.rivers = 0.3}, 6000);
  };
  const Waterways shelf = coast(0.01);
  const Waterways deep = coast(0.5);
  EXPECT_GT(shelf.inside_delta({0.5f, 0.765f}), 0);
  EXPECT_LT(shelf.inside_delta({0.5f, 0.85f}), 0);
  EXPECT_LT(deep.inside_delta({0.5f, 0.765f}), 0);
  const auto width = [](const Waterways& waters, float south) {
    return waters.river_near({0.5f, south}).value().width;
  };
  EXPECT_GT(width(deep, 0.745f), 3 * width(shelf, 0.745f));
  EXPECT_NEAR(width(deep, 0.5f) / width(shelf, 0.5f), 1, 0.02);
}

TEST(Rivers, WidenToAnEstuaryOnlyWhereTheSeaCanReach) {
  // A gorge that falls 3 for each unit south, to a shore at y = −0.5.
  const auto width = [](double depth) {
    const Terrain gorge = plane(
        129, [=](double x, double y) { return y < -0.5 ? -depth : 6 * std::abs(x) + 3 * (y + 0.5) + 1e-3; });
    return Waterways(gorge, 0.f, {.rivers = 0.3}, 6000).river_near({0.5f, 0.71f}).value().width;
  };
  EXPECT_NEAR(width(3) / width(0.01), 1, 0.02);
}

TEST(Beaches, LieOnlyWhereTheShoreIsGentle) {
  const auto shore_albedo = [](const char* relief) {
    Scene scene =
        nature({"surface.look=tropical", "water.coverage=0.5", relief, "camera.zoom=4", "image.size=500"});
    scene.surface.layers.reset();
    const Film film = render(scene, plane(65, [](double x, double /*y*/) { return x; }));
    double sum = 0;
    for (int row = 0; row < 500; ++row) sum += film.albedo(251, row).red;
    return sum / 500;
  };
  EXPECT_GT(shore_albedo("view.relief=0.2"), 0.35);
  EXPECT_LT(shore_albedo("view.relief=1.3"), 0.15);
}

TEST(Surf, BreaksOnlyInShallowsThatWidenWithTheWaves) {
  // A beach that falls 1 in 50 to the west. Foam is white, and the sea pure blue.
  const auto reach = [](const std::string& waves, const std::string& detail = "surface.detail=0") {
    const Image albedo = render(nature({"view.relief=0.04", "water.coverage=0.5", waves, detail,
                                        "image.size=250", "image.samples=4"}),
                                plane(65, [](double x, double /*y*/) { return x; }))
                             .albedo;
    int columns = 0;
    for (int row = 0; row < 250; ++row) {
      for (int column = 0; column < 124; ++column)
        columns = std::max(columns, albedo(column, row).green > 0.15 ? 125 - column : 0);
    }
    return 4. * columns;  // Metres.
  };
  EXPECT_EQ(reach("water.waves=0.02"), 0);
  // Waves break at a depth that is in proportion to their height, so equal steps widen the surf equally.
  const double light = reach("water.waves=0.06");
  const double fresh = reach("water.waves=0.08");
  const double heavy = reach("water.waves=0.1");
  EXPECT_GT(fresh, light + 16);
  EXPECT_NEAR(heavy - fresh, fresh - light, 0.25 * (fresh - light));
  // Invented relief levels a platform with a fifth of the depth.
  EXPECT_GT(reach("water.waves=0.04", "surface.detail=1"), 3 * reach("water.waves=0.04"));
}

TEST(Surf, StandsUpOnlyInNarrowCrestsAndNeverOnDeepWater) {
  const Water water(nature({"water.waves=0.1"}).water);
  const auto share = [&](float depth_in_breakers, float rise) {
    constexpr int points = 20000;
    int white = 0;
    for (int index = 0; index < points; ++index) {
      const Vec3 place(0.37f * static_cast<float>(index), 0.11f * static_cast<float>(index % 500), 0);
      white += foam_at(water, depth_in_breakers * tallest_breaker(water), place, rise).has_value();
    }
    return static_cast<double>(white) / points;
  };
  EXPECT_GT(share(2, 0.8f), 0.02);
  EXPECT_LT(share(2, 0.8f), share(2, 0.2f) / 1.5);
  EXPECT_EQ(share(0, 0.2f), 0);  // The swash lies flat.
  EXPECT_GT(share(0, 0), 0.5);
  EXPECT_EQ(share(5.1f, 0) + share(5.1f, 0.2f), 0);
}

}  // namespace
}  // namespace scarp::test
