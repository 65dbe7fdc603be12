// What lies over a planet, and a plane laid out many times.
#include <fmt/core.h>

#include "scarp/render/maths/sampler.hpp"
#include "scarp/render/media/anvils.hpp"
#include "scarp/render/media/cloud_shell.hpp"
#include "scarp/render/media/droplets.hpp"
#include "scarp/render/surfaces/biomes.hpp"
#include "scarp/tests/render/marked.hpp"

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
      covered += clouds.opacity(evenly_spread(index, points)) > CloudShell::visible_opacity;
    return 1. * covered / points;
  };
  for (const double coverage : {0.2, 0.7}) {
    for (const CloudKind kind : {CloudKind::cumulus, CloudKind::stratus, CloudKind::cirrus})
      EXPECT_NEAR(share(CloudShell({.coverage = coverage, .kind = kind}, 0.02f,
                                   [](const Vec3&) { return Underlay(); })),
                  coverage, 0.02);
    // Close enough for small cumulus to show in the clear air.
    EXPECT_NEAR(share(CloudShell({.coverage = coverage}, 3e-4f, [](const Vec3&) { return Underlay(); })),
                coverage, 0.02);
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
    return SphericalUv(globe_frame(latitude, longitude).z).on(rain);
  };
  EXPECT_GT(at(50, -15), 1.3 * at(50, 15));  // Westerlies.
  EXPECT_GT(at(10, 15), 1.3 * at(10, -15));  // Trade winds.
}

TEST(Climate, IsDryOnTheWestOfASubtropicalContinentAndFarFromTheSea) {
  const Grid<float> rain = rainfall(sphere(180, [](double /*latitude*/, double longitude) {
                                      return std::abs(longitude) > 60 * degree ? -1 : 0.01;
                                    }).heights);
  const auto at = [&](double latitude, double longitude) {
    return SphericalUv(globe_frame(latitude, longitude).z).on(rain);
  };
  for (const double hemisphere : {-1., 1.}) {
    EXPECT_GT(at(hemisphere * 26, 56), 2 * at(hemisphere * 26, -56));
    EXPECT_GT(at(0, 0), 1.5 * at(hemisphere * 26, 0));
    EXPECT_GT(at(hemisphere * 52, -56), 1.3 * at(hemisphere * 52, 10));
  }
}

TEST(Clouds, KeepOffDeserts) {
  const CloudShell clouds({.coverage = 0.3}, 0.02f,
                          [](const Vec3& at) { return Underlay{.aridity = at.x > 0 ? 1.f : 0}; });
  std::array<float, 2> sums{};
  for (int index = 0; index < 4000; ++index)
    sums.at(evenly_spread(index, 4000).x > 0 ? 1 : 0) += clouds.opacity(evenly_spread(index, 4000));
  EXPECT_GT(sums[0], 2 * sums[1]);
}

TEST(Clouds, GatherInTheStormTracksAndNearTheEquator) {
  constexpr int points = 3000;
  const CloudShell clouds({.coverage = 0.35}, 0.02f, [](const Vec3&) { return Underlay(); });
  const auto thick_share = [&](double from, double to) {
    int thick = 0;
    for (int index = 0; index < points; ++index) {
      const double latitude = std::lerp(from, to, uniform(hash(index)));
      thick += clouds.opacity(direction_of({360. * index / points, latitude})) > 0.5f;
    }
    return 1. * thick / points;
  };
  const double subtropics = thick_share(-25, -12);
  EXPECT_GT(thick_share(-60, -40), 2 * subtropics);
  EXPECT_GT(thick_share(0, 8), 2 * subtropics);
}

TEST(Clouds, LieInBandsThatRunEastTowardThePole) {
  constexpr int points = 4000;
  constexpr float step = 0.03f;  // Radians.
  const AirMasses masses(1);
  for (const float hemisphere : {-1.f, 1.f}) {
    std::array<float, 2> changes{};  // Along such a band, and across it.
    for (int index = 0; index < points; ++index) {
      const Frame place = globe_frame(hemisphere * (20 + 20 * uniform(hash(index))), 360. * index / points);
      const auto change = [&](float poleward) {
        const Vec3 next = unit(place.z + (place.x + place.y * (hemisphere * poleward)) * step);
        return std::abs(masses.at(next).ascent - masses.at(place.z).ascent);
      };
      changes[0] += change(1);
      changes[1] += change(-1);
    }
    EXPECT_GT(changes[1], 1.3f * changes[0]) << hemisphere;
  }
}

TEST(Thunderheads, NeedRisingAirAndHaveTheirGustsAboutThem) {
  constexpr int points = 50000;
  int covered = 0;
  int gusty = 0;
  for (int index = 0; index < points; ++index) {
    const Vec3 up = evenly_spread(index, points);
    const auto storms = [&](float rising) { return storms_at(up, {rising, Frame::around(up).x, 0}, 1e-3f); };
    ASSERT_EQ(storms(0).depth + storms(0).nearness, 0);
    covered += storms(0.5f).depth > 3;
    gusty += storms(0.5f).nearness > 0;
  }
  EXPECT_GT(covered, 0);
  EXPECT_GT(gusty, 3 * covered);
}

TEST(Clouds, ThatAreLowLeaveAShoreClearerThanSeaOrLand) {
  const AirMasses masses(1);
  const auto cumulus_over = [&](float land) {
    float sum = 0;
    for (int index = 0; index < 4000; ++index) {
      const Vec3 at = evenly_spread(index, 4000);
      AirMass air = masses.at(at);
      air.land = land;
      sum += 1 - droplets::diffused(CloudColumn(air, {.height = 0, .deck = -99}, at, 1e-3f).depths(0).low);
    }
    return sum;
  };
  EXPECT_LT(cumulus_over(0.5f), 0.6f * std::min(cumulus_over(0), cumulus_over(1)));
}

/// Natural.
Scene planet_scene(std::initializer_list<std::string> changes) {
  Value settings = parse_toml(R"(
terrain = { algorithm = 'faults', size = 128 }
image = { size = 96, samples = 4, layers = 'albedo', background = 'transparent' })");
  for (const std::string& change : changes) apply_assignment(settings, change);
  return read_scene(settings);
}

TEST(Clouds, ShadeTheAirAndTheCloudOnTheSideAwayFromTheSun) {
  const CloudSettings settings{.coverage = 0.3, .base = 20000};
  const CloudShell clouds(settings, 3e-4f, [](const Vec3&) { return Underlay(); });
  constexpr int points = 4000;
  // A sun 45° up throws a shadow as long as the shell is high.
  const float length = 20000 / Atmosphere::earth_radius;
  double toward = 0;
  double away = 0;
  int shaded_tops = 0;
  for (int index = 0; index < points; ++index) {
    const Vec3 up = evenly_spread(index, points);
    const Vec3 east = Frame::around(up).x;
    const CloudShell::Sight sight = clouds.seen(up, unit(up + east));
    toward += std::abs(1 - sight.on_air_below - clouds.opacity(unit(up + east * length)));
    away += std::abs(1 - sight.on_air_below - clouds.opacity(unit(up - east * length)));
    shaded_tops += sight.on_top < 0.75f * std::sqrt(0.5f) ? 1 : 0;
  }
  EXPECT_LT(toward, away / 100);
  EXPECT_GT(shaded_tops, 0);
  EXPECT_LT(shaded_tops, points / 10);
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
  // An overcast whose optical depth is from 50 to 200 reflects all that it does not pass down.
  const double overcast = middle("clouds={coverage=1, kind='stratus'}");
  EXPECT_GT(overcast, 1 - droplets::diffused(50));
  EXPECT_LT(overcast, 1 - droplets::diffused(200));
}

TEST(Anvils, NeedRisingAirAndAreSharpUpwindAndWholeAcrossTheirLattice) {
  constexpr int steps = 52000;
  struct Transect {
    float mean = 0;
    float steepest = 0;
    Vec2 cubes{0};  ///< Of its rises from one step to the next, and of its falls.
  };
  // Round the globe, with the wind.
  const auto transect = [](float rising) {
    Transect sum;
    for (const double latitude : {-20., -10., 0., 10., 20.}) {
      float last = NAN;
      for (int step = 0; step < steps; ++step) {
        const Frame place = globe_frame(latitude, 360. * step / steps);
        const float depth = storms_at(place.z, {rising, place.x, 0}, 0.01f).depth;
        const float change = step > 0 ? depth - last : 0;
        sum.mean += depth / (5 * steps);
        sum.steepest = std::max(sum.steepest, std::abs(change));
        sum.cubes[change > 0 ? 0 : 1] += std::abs(change * change * change);
        last = depth;
      }
    }
    return sum;
  };
  EXPECT_EQ(transect(0).mean, 0);
  const Transect stormy = transect(1);
  EXPECT_GT(stormy.mean, 2 * transect(0.4f).mean);
  EXPECT_GT(stormy.cubes.x, 2 * stormy.cubes.y);
  // A step is a thirteenth of the least radius, so a storm that was cut off would jump by far more.
  EXPECT_LT(stormy.steepest, 20);
}

TEST(Graticule, RulesAMapAndAGlobeAtItsOwnAngles) {
  // Where each line that runs down the picture crosses its middle, in pixels from its centre.
  const auto meridians = [](std::initializer_list<std::string> changes) {
    const Scene scene = plan_view(changes);
    const double pixel = millimetres_per_inch / scene.image.dpi;
    const Size size = picture_size(scene);
    const Film film = render(scene, smooth_planet());
    const double equator = size.height * pixel / 2 + 1e-4;
    std::vector<double> found;
    const std::vector<Sketch::Lines> paths = all_of<Sketch::Lines>(film);
    for (const Polyline& line : paths.at(0).lines) {
      for (std::size_t i = 1; i < line.size(); ++i) {
        if ((line[i - 1].y < equator) == (line[i].y < equator)) continue;
        found.push_back(
            std::lerp(line[i - 1].x, line[i].x, (equator - line[i - 1].y) / (line[i].y - line[i - 1].y)) /
                pixel -
            size.width / 2.);
      }
    }
    std::ranges::sort(found);
    return found;
  };
  const std::vector<double> map =
      meridians({"view.kind=map", "view.graticule=30", "camera.zoom=1", "image.size=360x180"});
  ASSERT_EQ(map.size(), 12);
  for (const double x : map) EXPECT_NEAR(std::remainder(x, 30), 0, 0.01);
  // Seen from afar, a meridian crosses the equator at the sine of its longitude. Lines are true to 0.1 pixel.
  std::vector<double> globe = meridians(
      {"view.kind=globe", "view.latitude=0", "view.graticule=30", "camera.zoom=1", "image.size=200"});
  std::erase_if(globe, [](double x) { return x < 1; });
  ASSERT_GE(globe.size(), 2);
  EXPECT_NEAR(globe[0] / globe[1], std::sin(30 * degree) / std::sin(60 * degree), 0.003);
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
