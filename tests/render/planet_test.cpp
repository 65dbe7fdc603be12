// What lies over a planet, and a plane laid out many times.
#include <fmt/core.h>

#include "scarp/render/maths/sampler.hpp"
#include "scarp/render/media/classic_clouds.hpp"
#include "scarp/render/media/weather_systems.hpp"
#include "scarp/render/surfaces/climate.hpp"
#include "scarp/tests/render/stage.hpp"

namespace scarp {
namespace {

using namespace test;

Terrain smooth_planet() {
  return sphere(16, [](double /*latitude*/, double /*longitude*/) { return 0; });
}

TEST(Clouds, CoverTheirShareOfTheGlobe) {
  constexpr int points = 4000;
  const auto share = [](const CloudShell& clouds) {
    int covered = 0;
    for (int index = 0; index < points; ++index)
      covered += clouds.opacity(evenly_spread(index, points)) > 0.25f;
    return 1. * covered / points;
  };
  for (const double coverage : {0.2, 0.7}) {
    EXPECT_NEAR(share(ClassicClouds({.coverage = coverage}, {128, 128})), coverage, 0.04);
    for (const CloudKind kind : {CloudKind::cumulus, CloudKind::stratus, CloudKind::cirrus})
      EXPECT_NEAR(share(WeatherSystems({.coverage = coverage, .kind = kind}, 0.02f)), coverage, 0.02);
  }
}

TEST(Climate, LeavesARainShadowBehindARange) {
  // A continent from 40° W to 40° E, with a range along its middle.
  const Grid<float> rain = rainfall(sphere(180, [](double /*latitude*/, double longitude) {
                                      return std::abs(longitude) > 40 * degree
                                                 ? -1
                                                 : std::max(0., 1 - std::abs(longitude) / (6 * degree));
                                    }).heights);
  const auto at = [&](double latitude, double longitude) {
    return Spot(globe_frame(latitude, longitude).z).on(rain);
  };
  EXPECT_GT(at(50, -15), 1.3 * at(50, 15));  // Westerlies.
  EXPECT_GT(at(10, 15), 1.3 * at(10, -15));  // Trade winds.
  EXPECT_GT(at(0, 35), 1.5 * at(25, 35));
}

/// Natural and of version 2.
Scene planet_scene(std::initializer_list<std::string> changes) {
  Value settings = parse_toml(R"(version = 2
terrain = { algorithm = 'faults', size = 128 }
image = { size = 96, samples = 4, layers = 'albedo', background = 'transparent' })");
  for (const std::string& change : changes) apply_assignment(settings, change);
  return read_scene(settings);
}

TEST(Planet, HasALimbAsThinAsTheEarths) {
  const Film film = render(planet_scene({"image.size=300", "camera.orthographic=true", "sun.elevation=90"}));
  const double limb = std::sqrt(mean(film.radiance, &Rgba::alpha) / mean(film.albedo, &Rgba::alpha)) - 1;
  EXPECT_GT(limb * 6371, 5);  // Kilometres.
  EXPECT_LT(limb * 6371, 60);
}

TEST(Planet, KeepsDetailInACloseViewUnlessItIsTurnedOff) {
  const auto roughness = [](const char* detail) {
    const Image normals =
        render(planet_scene({detail, "camera.zoom=200", "water={coverage=0, lakes=0, rivers=0}",
                             "image.layers=normal"}))
            .normal;
    double sum = 0;
    for (int column = 1; column < 96; ++column)
      sum += std::abs(normals(column, 48).green - normals(column - 1, 48).green);
    return sum / 95;
  };
  EXPECT_GT(roughness("surface.detail=0.7"), 0.003);
  EXPECT_LT(roughness("surface.detail=0"), 0.001);
}

TEST(Planet, ThatIsAirlessHasNoSeaNoLimbAndNoColour) {
  const Film film = render(planet_scene({"surface.look=airless"}));
  EXPECT_NEAR(mean(film.radiance, &Rgba::alpha), mean(film.albedo, &Rgba::alpha), 1e-6);
  for (const Rgba& albedo : film.albedo.values()) ASSERT_NEAR(albedo.blue, albedo.red, 0.15 * albedo.red);
}

TEST(Clouds, HideBlackGroundAsTheirOwnAlbedo) {
  const auto middle = [](const char* coverage) {
    return mean(render(plan_view({"view.kind=globe", "surface.albedo=0", "sun.irradiance=0", "sky.radiance=1",
                                  "camera.zoom=3", "image.size=24", coverage}),
                       smooth_planet())
                    .radiance);
  };
  EXPECT_EQ(middle("clouds.coverage=0"), 0);
  EXPECT_NEAR(middle("clouds.coverage=1"), 0.9, 0.08);
}

TEST(Graticule, RulesAMapAndAGlobeAtItsOwnAngles) {
  const Image map =
      render(plan_view({"view.kind=map", "view.graticule=30", "camera.zoom=1", "image.size=360x180"}),
             smooth_planet())
          .radiance;
  for (int column = 0; column < 360; ++column) {
    EXPECT_EQ(map(column, 75).green < 0.49, (column + 1) % 30 < 2) << column;
  }
  for (int row = 10; row < 170; ++row) EXPECT_EQ(map(195, row).green < 0.49, (row + 1) % 30 < 2) << row;
  // Seen from afar, the meridian of 30° crosses the equator at half the radius.
  const Film globe =
      render(plan_view({"view.kind=globe", "view.latitude=0", "view.graticule=30", "camera.zoom=1",
                        "image.size=200", "sun.irradiance=0", "sky.radiance=1"}),
             smooth_planet());
  const double radius = 200 * std::sqrt(mean(globe.radiance, &Rgba::alpha) / std::numbers::pi);
  const auto row = globe.radiance.row(95).subspan(110, 55);
  EXPECT_NEAR(10.5 + (std::ranges::min_element(row, {}, &Rgba::green) - row.begin()), radius / 2, 1);
}

TEST(Repeat, LaysATileOutWithOneCopyOfItsSharedEdge) {
  const auto waves = [](int side, double count) {
    return plane(side, [=](double x, double y) {
      return std::round(
          1000 * (std::cos(180 * degree * count * (x + 1)) + std::sin(180 * degree * count * (y + 1))));
    });
  };
  const auto picture = [](const char* repeat, const Terrain& terrain) {
    return render(plan_view({repeat, "sun.elevation=40"}), terrain).radiance;
  };
  EXPECT_EQ(picture("view.repeat=3", waves(17, 1)), picture("view.repeat=1", waves(49, 3)));
}

}  // namespace
}  // namespace scarp
