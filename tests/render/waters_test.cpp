// Lakes, rivers and shores.
#include "scarp/render/shapes/waterways.hpp"
#include "scarp/render/surfaces/current.hpp"
#include "scarp/render/surfaces/shore.hpp"
#include "scarp/render/surfaces/surf.hpp"
#include "scarp/render/surfaces/swell.hpp"
#include "scarp/render/surfaces/wave_exposure.hpp"
#include "scarp/render/surfaces/waves.hpp"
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

TEST(Rivers, FillTheirBedsWhereSlackAndBraidAndFoamWhereTheyFall) {
  constexpr float width = 10;
  constexpr int transects = 200;
  const Water water(nature({}).water);
  struct Means {
    double wet_width = 0;
    double foam_width = 0;
    double threads = 0;
  };
  const auto means = [&](float fall, float flow = 1) {
    Means sum;
    for (int transect = 0; transect < transects; ++transect) {
      const Vec2 middle(13.f * static_cast<float>(transect), 0);
      bool was_wet = false;
      for (int step = -200; step < 200; ++step) {
        const float aside = 0.1f * static_cast<float>(step);
        const Riverside river{
            .gap = std::abs(aside) - width / 2, .width = width, .middle = middle, .aside = aside};
        const auto current = current_at(water, river, fall, flow, Rgb(0.3f), {middle.x, aside, 0}, 100);
        sum.threads += current && !was_wet ? 1. / transects : 0;
        was_wet = current.has_value();
        if (!current) continue;
        sum.wet_width += 0.1 / transects;
        sum.foam_width += 0.1 * current->foam / transects;
      }
    }
    return sum;
  };
  EXPECT_NEAR(means(0).wet_width, width, 0.15);
  EXPECT_NEAR(means(0).threads, 1, 1e-6);
  EXPECT_EQ(means(0).foam_width, 0);
  EXPECT_LT(means(0.03f).wet_width, 0.8 * width);
  EXPECT_GT(means(0.03f).threads, 1.5);
  EXPECT_GT(means(0.5f).foam_width, 0.3 * means(0.5f).wet_width);
  EXPECT_LT(means(0.03f, 0.45f).wet_width, 0.6 * means(0.03f).wet_width);
  EXPECT_EQ(means(0.5f, 0.45f).wet_width, 0);
}

TEST(Rivers, EndInADeltaOnAShelfAndInAnEstuaryOnADeepCoast) {
  // A valley that runs south, to a shore at y = −0.5.
  const auto coast = [](double depth) {
    const Terrain valley = plane(
        129, [=](double x, double y) { return y < -0.5 ? -depth : std::abs(x) + 0.15 * (y + 0.5) + 1e-3; });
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
  // A gorge that falls 1.2 for each unit south, to a shore at y = −0.5.
  const auto width = [](double depth) {
    const Terrain gorge = plane(129, [=](double x, double y) {
      return y < -0.5 ? -depth : 6 * std::abs(x) + 1.2 * (y + 0.5) + 1e-3;
    });
    return Waterways(gorge, 0.f, {.rivers = 0.3}, 6000).river_near({0.5f, 0.69f}).value().width;
  };
  EXPECT_NEAR(width(3) / width(0.01), 1, 0.02);
}

TEST(Rivers, ThatAreTorrentsBuildASmallFanEvenInDeepWater) {
  // A gorge that falls 3 for each unit south, to a shore at y = −0.5.
  const Terrain gorge =
      plane(129, [](double x, double y) { return y < -0.5 ? -3 : 6 * std::abs(x) + 3 * (y + 0.5) + 1e-3; });
  const Waterways waters(gorge, 0.f, {.rivers = 0.3}, 6000);
  EXPECT_GT(waters.inside_delta({0.5f, 0.755f}), 0);
  EXPECT_LT(waters.inside_delta({0.5f, 0.8f}), 0);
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

/// The width in metres that foam would cover, were it solid, within 100 m of a beach that falls 1 in 4 to the
/// south, or with a `northward` of −1 to the north. Foam is white, and the sea pure blue.
double surf_width(const char* waves, double northward, const char* detail = "surface.detail=0") {
  const Image albedo = render(nature({"view.relief=0.5", "water.coverage=0.5", waves, detail,
                                      "image.size=250", "image.samples=4"}),
                              plane(65, [&](double /*x*/, double y) { return northward * y; }))
                           .albedo;
  const int first = northward > 0 ? 126 : 99;
  double metres = 0;
  for (int row = first; row < first + 25; ++row) {
    for (int column = 0; column < 250; ++column) metres += 4. * albedo(column, row).green / foam.y / 250;
  }
  return metres;
}

TEST(Surf, WidensInProportionToTheWaves) {
  EXPECT_EQ(surf_width("water.waves=0.02", 1), 0);
  // Waves break at a depth that is in proportion to their height, so equal steps widen the surf equally.
  const double light = surf_width("water.waves=0.06", 1);
  const double fresh = surf_width("water.waves=0.08", 1);
  EXPECT_GT(fresh, 1.4 * light);
  EXPECT_NEAR(surf_width("water.waves=0.1", 1) - fresh, fresh - light, 0.25 * (fresh - light));
  // Invented relief levels a platform with about a third of the depth.
  EXPECT_GT(surf_width("water.waves=0.06", 1, "surface.detail=1"), 2 * light);
}

TEST(Surf, IsLowInTheLeeOfTheLand) {
  // Over the fan of bearings, 12% of the swell comes round to a north shore, and 88% reaches a south one.
  // The short fetch off that shore, and the terrain's open edges, add a little.
  EXPECT_NEAR(surf_width("water.waves=0.06", -1) / surf_width("water.waves=0.06", 1), std::sqrt(12. / 88),
              0.07);
}

TEST(Waves, GrowAsTheRootOfTheirFetch) {
  // A shore that lies along the crests, through the middle. Land is to windward of it, or to leeward.
  const auto exposure = [](float windward, float metres) {
    constexpr float metres_per_unit = 1500;
    const auto coast = std::make_shared<const Terrain>(plane(
        257, [&](double x, double y) { return -windward * (x * swell_heading.x + y * swell_heading.y); }));
    const auto field = std::make_shared<const HeightField>(
        coast, TerrainTransform(*coast, height_range(coast->heights), {.relief = 0.4}));
    const Vec2 place = swell_heading * (windward * metres / metres_per_unit);
    return WaveExposure(field, field->z(128, 128), metres_per_unit).at({place.x, place.y, 0});
  };
  EXPECT_GT(exposure(-1, 200), 0.98);
  // Bearings that miss the shore add a constant, so the square rises evenly. A march errs by an eighth.
  const float first = squared(exposure(1, 250)) - squared(exposure(1, 100));
  EXPECT_GT(first, 150. / 1800);
  EXPECT_NEAR(squared(exposure(1, 400)) - squared(exposure(1, 250)), first, first / 4);
  EXPECT_LT(exposure(1, 100), 0.45);
}

/// The mean of something over places on the sea.
double over_the_sea(const std::function<double(const Vec3&)>& value, int side = 60) {
  double sum = 0;
  for (int index = 0; index < side * side; ++index)
    sum += value(Vec3(Imath::V3i(index % side, index / side, 0)) * 37.3f);
  return sum / (side * side);
}

TEST(Spray, ThinsUpARockAndWhitecapsKeepToHighCrests) {
  const auto share = [](float (*cover)(const Vec3&, float), float height) {
    return over_the_sea([&](const Vec3& place) { return cover(place, height); });
  };
  EXPECT_GT(share(splash_at, 0), 2 * share(splash_at, 0.5f));
  EXPECT_GT(share(splash_at, 0.5f), 2 * share(splash_at, 1));
  const auto whitecap = [](const Vec3& place, float crest) { return whitecap_at(crest, place); };
  EXPECT_EQ(share(whitecap, 1.6f), 0);
  EXPECT_GT(share(whitecap, 3), 0.5);
}

TEST(Algae, BrownTheBedOfCalmWaterAlone) {
  const Site shallows{.above_water = -0.2f};
  EXPECT_LT(weed_tone(shallows, Scour::none).z, 0.6 * weed_tone(shallows, Scour::none).x);
  EXPECT_EQ(weed_tone(shallows, Scour::surf), Rgb(1));
  EXPECT_EQ(weed_tone({.above_water = 0.2f}, Scour::none), Rgb(1));
}

TEST(Backwash, FadesOutBeforeTheDepthWhereSurfIsNoLongerSought) {
  const Water water(nature({"water.waves=0.1"}).water);
  const auto share = [&](Froth Backwash::*part, float surf_depths) {
    return over_the_sea([&](const Vec3& place) {
      return (backwash_at(water, surf_depths * breaking_depth * tallest_breaker(water), place).*part).cover;
    });
  };
  EXPECT_TRUE(may_meet_surf(water, 2.98f * breaking_depth * tallest_breaker(water)));
  for (const auto part : {&Backwash::foam, &Backwash::bubbles}) {
    EXPECT_GT(share(part, 0.25f), 2 * share(part, 1.25f));
    EXPECT_GT(share(part, 1.25f), 0);  // Beyond the last breaker.
    EXPECT_LT(share(part, 2.98f), 1e-4);
  }
}

TEST(Foam, IsTornOnlyWhereItIsThinAndKeepsItsCover) {
  const auto moment = [](float cover, int power) {
    return over_the_sea([&](const Vec3& place) {
      return std::pow(clotted({Rgb(1), cover}, place, 0.01f).cover - cover, power);
    });
  };
  EXPECT_EQ(moment(0, 2) + moment(1, 2), 0);
  EXPECT_GT(moment(0.5f, 2), 0.02);
  EXPECT_NEAR(moment(0.5f, 1), 0, 0.02);                                           // Three standard errors.
  EXPECT_EQ(clotted({Rgb(0.02f, 0.1f, 0.1f), 0.5f}, Vec3(1), 0.01f).cover, 0.5f);  // Green water.
}

TEST(Surf, LeavesFoamThatFadesBehindEachWaveAndNoneOnDeepWater) {
  const Water water(nature({"water.waves=0.1"}).water);
  const auto share = [&](float surf_depths, float phase) {
    const float depth = surf_depths * breaking_depth * tallest_breaker(water);
    return over_the_sea([&](const Vec3& place) { return sheet_at(water, {place, depth, phase}).cover; });
  };
  EXPECT_GT(share(0.4f, 3.02f), 0.5);
  EXPECT_LT(share(0.4f, 3.98f), share(0.4f, 3.02f) / 5);
  EXPECT_GT(share(0, 3.98f), 0.5);  // The swash.
  EXPECT_EQ(share(1.02f, 3.02f), 0);
}

TEST(Surf, RearsGreenAndThenBreaksWhite) {
  const Water water(nature({"water.waves=0.1"}).water);
  const auto front = [&](float surf_depths, float rise) {
    const float depth = surf_depths * breaking_depth * tallest_breaker(water);
    const auto at = [&](const Vec3& place) { return front_at(water, {place, depth, 3}, rise); };
    return Froth{Rgb(static_cast<float>(over_the_sea([&](const Vec3& place) { return at(place).light.x; }))),
                 static_cast<float>(over_the_sea([&](const Vec3& place) { return at(place).cover; }))};
  };
  EXPECT_GT(front(1.05f, 0.2f).cover, 0.3);
  EXPECT_LT(front(1.05f, 0.2f).light.x, 0.06);
  EXPECT_GT(front(0.4f, 0.2f).cover, 0.7);
  EXPECT_GT(front(0.4f, 0.2f).light.x, 0.3);
  // Nothing stands on deep water or on the shore, or higher than rays look for it.
  EXPECT_EQ(front(2, 0.1f).cover + front(0, 0.1f).cover, 0);
  EXPECT_LT(front(0.7f, highest_spray).cover, 0.01);
}

TEST(Surf, ComesInNearlyParallelToAShoreOfAnyBearing) {
  constexpr float metres_per_unit = 1500;
  for (const float turns : {0.f, 0.1f, 0.4f, 0.75f}) {
    const Vec2 seaward = on_circle(turns);
    const auto coast = std::make_shared<const Terrain>(
        plane(257, [&](double x, double y) { return -(x * seaward.x + y * seaward.y); }));
    const auto field = std::make_shared<const HeightField>(
        coast, TerrainTransform(*coast, height_range(coast->heights), {.relief = 0.4}));
    const WaveExposure sea(field, field->z(128, 128), metres_per_unit);
    const auto change = [&](const Vec2& way) {
      return sea.phase(seaward * 0.2f + way * 0.1f) - sea.phase(seaward * 0.2f - way * 0.1f);
    };
    EXPECT_GT(change(seaward), 3 * std::abs(change({-seaward.y, seaward.x}))) << turns;
  }
}

TEST(Swell, HasTheGradientOfItsHeight) {
  constexpr Vec3 step(0, 0.3f, 0);
  const auto rise = [&](const Vec3& at) {
    return (swell_at(at + step, 0.1f).height - swell_at(at - step, 0.1f).height) / (2 * step.y);
  };
  const auto gradient = [](const Vec3& at) { return swell_at(at, 0.1f).gradient.y; };
  // A regression, since each is interpolated on a lattice of its own.
  EXPECT_NEAR(over_the_sea([&](const Vec3& at) { return rise(at) * gradient(at); }) /
                  over_the_sea([&](const Vec3& at) { return squared(gradient(at)); }),
              1, 0.15);
}

TEST(Swell, ShowsItsFacesInProportionToTheirArea) {
  // A face of slope s takes a share of the view in proportion to s + d, where d is the ray's dip, and none if
  // that is negative.
  const auto slope_at = [](const Vec3& at) { return swell_at(at, 0.1f).gradient.y; };
  for (const float dip : {0.05f, 0.15f, 0.5f}) {
    const auto shown = [&](const Vec3& at) { return std::max(slope_at(at) + dip, 0.f); };
    const double expected =
        over_the_sea([&](const Vec3& at) { return slope_at(at) * shown(at); }) / over_the_sea(shown);
    const double seen = over_the_sea([&](const Vec3& at) {
      return swell_seen(at, {0, 1, -dip}, 0.1f).gradient.y;
    });
    // A low ray's steps pass over some small waves.
    EXPECT_NEAR(seen, expected, 0.15 * expected) << dip;
  }
}

}  // namespace
}  // namespace scarp::test
