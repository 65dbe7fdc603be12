#include <set>

#include "scarp/render/integrator/bounce_batch.hpp"
#include "scarp/render/integrator/water_scattering.hpp"
#include "scarp/tests/render/stage.hpp"

namespace scarp {
namespace {

using namespace test;

TEST(Light, SunlitPlaneFollowsLambert) {
  for (const int elevation : {90, 30, 3}) {
    const Scene scene = plan_view({"sun.elevation=" + std::to_string(elevation), "sky.radiance=0.1"});
    const double exact = 0.5 * (std::sin(elevation * degree) + 0.1);
    const Film film = render(scene, level_plane());
    for (const Rgba& pixel : film.radiance.values())
      ASSERT_NEAR(pixel.green, exact, 0.005 * exact) << elevation;
  }
}

TEST(Light, WhiteFurnaceHidesRoughTerrain) {
  const auto furnace = [](const char* normals, const char* water, const char* bounces) {
    return mean(
        render(plan_view({"surface.albedo=1", "sun.irradiance=0", "sky.radiance=1", "terrain.hurst=0.3",
                          "view.relief=0.8", "water.colour=white", normals, water, bounces}))
            .radiance);
  };
  EXPECT_NEAR(furnace("view.normals=flat", "water.coverage=0", "image.bounces=200"), 1, 0.01);
  EXPECT_NEAR(furnace("view.normals=smooth", "water.coverage=0", "image.bounces=200"), 1, 0.01);
  EXPECT_NEAR(furnace("view.normals=flat", "water.coverage=0.5", "image.bounces=200"), 1, 0.01);
  // The terrain is rough enough that the answer rests on interreflection.
  EXPECT_LT(furnace("view.normals=flat", "water.coverage=0", "image.bounces=1"), 0.6);
}

TEST(Light, SphericalBowlMatchesItsRadiositySeries) {
  // Every point of a spherical cap sees the same share of the cap: its share of the sphere's area.
  constexpr double depth = 0.6;
  constexpr double seen = depth / 2;
  const Terrain bowl = plane(257, [&](double x, double y) {
    return std::min(1 - std::sqrt(std::max(1 - x * x - y * y, 0.0)), depth);
  });
  for (const int bounces : {1, 2, 40}) {
    const Scene scene =
        plan_view({"view.relief=0.6", "surface.albedo=0.8", "sun.irradiance=0", "sky.radiance=1",
                   "camera.zoom=7", "image.bounces=" + std::to_string(bounces)});
    const double exact = 0.8 * (1 - seen) * (1 - std::pow(0.8 * seen, bounces)) / (1 - 0.8 * seen);
    EXPECT_NEAR(mean(render(scene, bowl).radiance), exact, 0.005 * exact) << bounces;
  }
}

TEST(Light, SunlightBouncesRoundABowlByItsSeries) {
  // All that enters the rim lands on the cap, and each bounce spreads evenly over it, shadows and all.
  constexpr double depth = 0.6;
  constexpr double seen = depth / 2;
  const Terrain bowl = plane(257, [&](double x, double y) {
    return std::min(1 - std::sqrt(std::max(1 - x * x - y * y, 0.0)), depth);
  });
  for (const int elevation : {90, 30}) {
    const auto light = [&](int bounces) {
      return mean(render(plan_view({"view.relief=0.6", "surface.albedo=0.8", "camera.zoom=7",
                                    "image.samples=64", "sun.elevation=" + std::to_string(elevation),
                                    "image.bounces=" + std::to_string(bounces)}),
                         bowl)
                      .radiance);
    };
    const double first = 0.8 * std::sin(elevation * degree) * (1 - seen) * 0.8 * seen;
    const double direct = light(1);
    EXPECT_NEAR(light(2) - direct, first, 0.01 * first) << elevation;
    EXPECT_NEAR(light(40) - direct, first / (1 - 0.8 * seen), 0.015 * first) << elevation;
  }
}

/// 0.4 high west of x = -0.5, and at 0 from one cell east of it.
Terrain step() {
  return plane(257, [](double x, double /*y*/) { return x <= -0.5 ? 1 : 0; });
}

TEST(Light, StepCastsAShadowOfHeightOverTangent) {
  for (const int elevation : {20, 35, 60}) {
    const Film film =
        render(plan_view({"image.bounces=1", "sun.elevation=" + std::to_string(elevation)}), step());
    const double dark_share = 1 - mean(film.radiance) / (0.5 * std::sin(elevation * degree));
    EXPECT_NEAR(2 * dark_share, 0.4 / std::tan(elevation * degree), 0.002) << elevation;
  }
}

TEST(Light, WideSunCastsAPenumbraOfItsOwnAngle) {
  const Film film =
      render(plan_view({"image.bounces=1", "sun.elevation=30", "sun.angle=10", "image.samples=128"}), step());
  const auto lit_share = [&](double elevation) {
    const double x = -0.5 + 0.4 / std::tan(elevation * degree);
    return film.radiance(static_cast<int>((x + 1) * 32), 32).green / 0.25;
  };
  EXPECT_EQ(lit_share(37), 0);
  EXPECT_NEAR(lit_share(30), 0.5, 0.12);
  EXPECT_NEAR(lit_share(24), 1, 0.01);
}

TEST(Light, CoarseDomeHasNoTerminatorStepsInLowSun) {
  // A dome shades nothing that faces the sun, so wherever its smooth normal does, the light must arrive.
  const Terrain dome = plane(9, [](double x, double y) { return -x * x - y * y; });
  const Film film = render(plan_view({"view.normals=smooth", "sun.elevation=8", "sun.azimuth=250",
                                      "camera.zoom=5.5", "image.bounces=1", "image.layers=normal"}),
                           dome);
  const Vec3 sun = direction_at(250, 8);
  for (std::size_t i = 0; i < film.normal.size().area(); ++i) {
    const Rgba& normal = film.normal.values()[i];
    ASSERT_NEAR(film.radiance.values()[i].green,
                0.5 * std::max(sun.dot({normal.red, normal.green, normal.blue}), 0.f), 0.004);
  }
}

TEST(Light, SmoothGroundThatTheSunReachesHasNoFacetShadows) {
  // Slopes of at most 0.31 under a sun whose tangent is 0.36, with a twist that tilts single facets past it.
  const Terrain dimpled = plane(33, [](double x, double y) {
    return 0.31 / 12 * std::sin(12 * x) + 0.004 * std::cos(16 * std::numbers::pi * (x + y));
  });
  Scene scene = plan_view({"view.normals=smooth", "sun.elevation=20", "camera.zoom=4.6", "image.bounces=1",
                           "image.layers=normal"});
  scene.view.relief = height_range(dimpled.heights).span();
  const Film film = render(scene, dimpled);
  for (std::size_t i = 0; i < film.normal.size().area(); ++i) {
    const Rgba& normal = film.normal.values()[i];
    ASSERT_NEAR(film.radiance.values()[i].green,
                0.5 * direction_at(270, 20).dot({normal.red, normal.green, normal.blue}), 0.002);
  }
}

TEST(Light, ErrorFallsFasterThanRandomSampling) {
  const auto error = [](int samples) {
    const auto picture = [&](const char* seed) {
      return render(plan_view({"sun.elevation=25", "sky.radiance=0.3",
                               "image.samples=" + std::to_string(samples), seed}))
          .radiance;
    };
    return rms_difference(picture("image.seed=1"), picture("image.seed=2"));
  };
  EXPECT_LT(error(64), error(4) / 5);  // Independent samples would give a quarter.
}

TEST(Light, BouncesIntoTheSunsGlareAreAlwaysTraced) {
  // Otherwise a ridge before that bright sky would be taken back several times over, as a black speck.
  const SunDisc sun(unit({1, 0, 1}), 0);
  FirstBounces bounces{};
  for (int& i = bounces.size; i < BounceBatch::capacity; ++i) {
    bounces.normals.set(i, sun.centre());
    bounces.ups.set(i, zenith);
    bounces.turns[i] = static_cast<float>(i % 16) / 16;
    bounces.areas[i] = (static_cast<float>(i) + 0.5f) / BounceBatch::capacity;
    bounces.splittings[i] = 0.2f;
  }
  bounces.aim(SkyDome(Rgb(1)), sun);
  for (int i = 0; i < bounces.size; ++i) {
    const float sine = std::sqrt(1 - squared(bounces.rays[0].directions[i].dot(sun.centre())));
    if (sine < 0.4f || sine > 0.8f) {
      EXPECT_NEAR(bounces.rays[0].chances[i], sine < 0.4f ? 1 : 0.19, 0.011) << i;
    }
  }
}

TEST(Sampler, PutsOneSampleInEachStratum) {
  for (const Dimension choice : {Dimension::bounce, Dimension::film, Dimension::sun, Dimension::ripple}) {
    Sampler sampler(7, 3, 5);
    std::set<int> columns;
    std::set<int> squares;
    for (int index = 0; index < 256; ++index) {
      sampler.start(index);
      const Vec2 point = sampler.stratified(choice);
      columns.insert(static_cast<int>(point.x * 256));
      squares.insert(static_cast<int>(point.x * 16) * 16 + static_cast<int>(point.y * 16));
    }
    EXPECT_EQ(columns.size(), 256u);
    if (choice == Dimension::bounce) {
      EXPECT_EQ(squares.size(), 256u);
    }
  }
}

TEST(Sampler, IsUniformOverPixels) {
  constexpr int pixels = 16000;
  std::array<int, 16> counts{};
  for (int column = 0; column < pixels; ++column) {
    Sampler sampler(0, column, 0);
    sampler.start(5);
    const Vec2 point = sampler.stratified(Dimension::film);
    ++counts.at(static_cast<int>(point.x * 4) * 4 + static_cast<int>(point.y * 4));
  }
  double chi_square = 0;
  for (const int count : counts) chi_square += std::pow(count - pixels / 16.0, 2) / (pixels / 16.0);
  EXPECT_LT(chi_square, 37.7);  // The 99.9% point for 15 degrees of freedom.
  for (int step = 0; step <= 100; ++step) {
    EXPECT_NEAR(on_circle(step / 100.f).y, std::sin(step * 3.6 * degree), 2e-6);
    EXPECT_NEAR(on_circle(step / 100.f).x, std::cos(step * 3.6 * degree), 2e-6);
  }
}

TEST(Water, ReflectsAsFresnelSays) {
  EXPECT_NEAR(fresnel_reflectance(1), std::pow(0.333 / 2.333, 2), 1e-6);
  EXPECT_NEAR(fresnel_reflectance(0), 1, 1e-6);
  // At Brewster's angle one polarisation is gone, and the other reflects cos²(2θ).
  const double brewster = std::atan(1.333);
  EXPECT_NEAR(fresnel_reflectance(std::cos(brewster)), std::pow(std::cos(2 * brewster), 2) / 2, 1e-6);
  EXPECT_NEAR(refracted(-direction_at(90, 30), zenith).x, -std::sin(60 * degree) / 1.333, 1e-6);

  // Black, still water shows only the sky that it mirrors: 5.97% at 60° from the vertical.
  const Scene scene =
      plan_view({"water.level=1", "water.colour=black", "water.waves=0", "water.clarity=0.001",
                 "sky.radiance=1", "sun.irradiance=0", "camera.position=[0, -3.4641, 2]", "camera.zoom=200",
                 "camera.look_at=[0, 0, 0]", "view.relief=0.01"});
  const Terrain basin = plane(9, [](double x, double y) { return x == 1 && y == -1 ? 1 : 0; });
  EXPECT_NEAR(mean(render(scene, basin).radiance), 0.0597, 0.0002);
}

TEST(Water, DimsItsBedExponentiallyWithDepth) {
  const Terrain basin = plane(9, [](double x, double y) { return x == 1 && y == -1 ? 0.4 : 0; });
  for (const double depth : {0.01, 0.05, 0.1}) {
    const Scene scene =
        plan_view({"water.level=" + std::to_string(depth), "water.colour=black", "water.waves=0",
                   "water.clarity=0.1", "camera.zoom=12", "sun.elevation=70", "image.bounces=1"});
    const double exact = (1 - 0.02037) * 0.5 * std::sin(70 * degree) * std::exp(-2 * depth / 0.1);
    EXPECT_NEAR(mean(render(scene, basin).radiance), exact, 0.005 * exact) << depth;
  }
}

TEST(Water, GlintCarriesTheEnergyThatFresnelReflects) {
  const Vec3 sun = direction_at(0, 60);
  constexpr int steps = 400;
  double albedo = 0;
  for (int i = 0; i < steps; ++i) {
    for (int j = 0; j < steps; ++j) {
      const Vec3 eye = cosine_direction(on_circle((i + 0.5f) / steps), (j + 0.5f) / steps);
      albedo += glint(eye, sun, zenith, 0.1f) * pi / (steps * steps) / sun.z;
    }
  }
  EXPECT_NEAR(albedo / fresnel_reflectance(sun.z), 1, 0.04);
}

TEST(Water, ReflectsAsTheFacetsThatFaceTheEye) {
  constexpr float waves = 0.1f;
  constexpr int steps = 200;
  const Scene scene = plan_view({});
  const SunDisc sun(zenith, 0.5);
  const SurfaceInteraction sea{{Vec3(0), zenith}, 1, WaterCrossing{WaterCrossing::Kind::near, Rgb(0), waves}};
  for (const float dip : {10.f, 20.f, 30.f, 90.f}) {
    const Vec3 eye = direction_at(70, dip);
    double sampled = 0;
    double exact = 0;
    double seen = 0;
    for (int i = 0; i < steps; ++i) {
      for (int j = 0; j < steps; ++j) {
        const Vec2 pick = (Vec2(Imath::V2i(i, j)) + Vec2(0.5f)) / steps;
        sampled +=
            scatter_at_water(Water(scene.water), {eye, -eye}, sea, {sun, Rgb(0), Rgb(0)}, pick).reflectance;
        // Gaussian slopes, each weighed by the area that it turns to the eye.
        const Vec2 slope = (pick - Vec2(0.5f)) * (8 * waves);
        const Vec3 facet(slope.x, slope.y, 1);
        const double area = std::exp(-slope.length2() / squared(waves)) * std::max(facet.dot(eye), 0.f);
        exact += area * fresnel_reflectance(saturated(unit(facet).dot(eye)));
        seen += area;
      }
    }
    // Facets that would mirror the next wave are turned over, which costs a tenth at the lowest dip.
    EXPECT_NEAR(sampled / (steps * steps) / (exact / seen), 1, dip < 15 ? 0.1 : 0.02) << dip;
  }
}

}  // namespace
}  // namespace scarp
