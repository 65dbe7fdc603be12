// The clear air, its shadows, and the sun's place.
#include <fmt/core.h>

#include "scarp/render/film/tone.hpp"
#include "scarp/render/lights/daylight.hpp"
#include "scarp/render/lights/sun_position.hpp"
#include "scarp/render/media/planar_atmosphere.hpp"
#include "scarp/render/scene/setting_codecs.hpp"
#include "scarp/tests/render/sky_reference.hpp"
#include "scarp/tests/render/spectral_sky.hpp"
#include "scarp/tests/render/stage.hpp"

namespace scarp {
namespace {

using namespace test;

Moment moment(const char* text) { return decode_or_refuse("sun.time", text, moment_codec()); }

TEST(Air, TransmitsThePublishedShareStraightUp) {
  // The standard clear air at 680, 550 and 440 nm (Bruneton, 2017). Our dust lies 2.7 times as deep.
  const Atmosphere air(
      {.coefficients = {
           {5.802e-6f, 13.558e-6f, 33.1e-6f}, Rgb(4.44e-6f / 2.7f), {0.650e-6f, 1.881e-6f, 0.085e-6f}}});
  const Rgb published(0.940f, 0.868f, 0.762f);
  const Ray up{zenith, zenith};
  for (int channel = 0; channel < 3; ++channel) {
    EXPECT_NEAR(air.sunlight(0, 1)[channel], published[channel], 0.001);
    EXPECT_NEAR(air.along(up, clip_to_ball(up, air.top()), zenith, 28).transmittance[channel],
                published[channel], 0.002);
    EXPECT_NEAR(air.sunlight(0, 0.5f)[channel], squared(published[channel]), 0.003);
  }
}

TEST(Air, ThatIsThinScattersOnceAsRayleighSays) {
  constexpr float mass = 0.01f;
  const Atmosphere air({.haze = 0, .mass = mass, .coefficients = {.gas = Rgb(13.558e-6f), .ozone = Rgb(0)}});
  const Ray up{zenith, zenith};
  const Airlight light = air.along(up, clip_to_ball(up, air.top()), direction_at(0, 60), 28).light;
  const float depth = mass * 13.558e-6f * 8000;
  EXPECT_NEAR(light.gas.y / depth, 1, 0.01);
  // Half of all directions see the ground, which reflects a quarter of the sun.
  EXPECT_NEAR(light.diffuse.y / depth / (0.25 * std::sin(60 * degree) / (2 * pi)), 1, 0.08);
}

TEST(Air, MakesABlueSkyARedLowSunAndABlueDusk) {
  const Daylight noon({.elevation = 70}, {});
  const Daylight evening({.elevation = 3}, {});
  const Daylight dusk({.elevation = -4}, {});
  EXPECT_GT(noon.sky(direction_at(90, 40)).z, 2 * noon.sky(direction_at(90, 40)).x);
  EXPECT_NEAR(noon.sun_irradiance().x / noon.sun_irradiance().z, 1, 0.1);
  EXPECT_GT(evening.sun_irradiance().x, 5 * evening.sun_irradiance().z);
  EXPECT_EQ(dusk.sun_irradiance(), Rgb(0));
  EXPECT_GT(dusk.sky(zenith).z, 2 * std::max(dusk.sky(zenith).x, dusk.sky(zenith).y));
}

TEST(Sky, IsAsBrightAtTheHorizonAsPhotonsMakeIt) {
  // The table takes light that has been scattered before to be the same from every side, which is good to a
  // sixth. It matters most that blue is not short, which would turn the far horizon mustard.
  const Atmosphere air({});
  const Ray ray{zenith * (1 + 1500 / Atmosphere::earth_radius), direction_at(160, 3)};
  for (const double elevation : {30., 5., 2.}) {
    const Vec3 sun = direction_at(0, elevation);
    const Rgb ratio =
        traced_sky(air, ray, sun, 8000) /
        air.along(ray, clip_to_ball(ray, air.top()), sun, 60).light.seen_at(ray.direction.dot(sun));
    for (int channel = 0; channel < 3; ++channel) EXPECT_NEAR(ratio[channel], 1, 0.17) << elevation;
    EXPECT_NEAR(ratio.z / ratio.x, 1, 0.1) << elevation;
  }
}

TEST(Sky, HasTheColoursOfTheWholeSpectrumFromNoonToDusk) {
  const SpectralSky reference;
  for (const double elevation : {70., 30., 12., 5., 2., 0., -3.}) {
    const Daylight light({.azimuth = 0, .elevation = elevation, .irradiance = 1}, {});
    for (const float altitude : {200.f, 3000.f}) {
      const SkyView sky = light.sky_from(altitude, 0);
      std::vector<std::pair<Rgb, Rgb>> pairs;
      float white = 0;  // The eye adapts to twice the mean.
      for (const double azimuth : {30., 90., 180.}) {
        for (const double up : {0.5, 2., 5., 12., 30., 70.}) {
          const Vec3 way = direction_at(azimuth, up);
          pairs.emplace_back(sky.radiance(way), reference.sky(way, light.sun().centre(), altitude));
          white += luminance(pairs.back().second) / 9;
        }
      }
      float error = 0;
      for (const auto& [ours, truth] : pairs)
        error += (lab_of(ours / white) - lab_of(truth / white)).length() / 18;
      EXPECT_LT(error, 2) << "sun at " << elevation << ", from " << altitude;
    }
  }
}

TEST(Sky, OfALandscapeIsRoseAndNotMustardAtTheHorizonUnderALowSun) {
  const Scene scene = read_scene(parse_toml(R"(
    terrain.algorithm = "spectral"
    view.base = "landscape"
    sun = { azimuth = 0, elevation = 2 }
  )"));
  const SkyView sky = Daylight(scene.sun, scene.sky).sky_from(1000, 0);
  const ToneCurve tone(scene.image, scene.sun, scene.sky, {Viewing::oblique});
  for (const double azimuth : {90., 180.}) {
    // In CIELAB, red is at a hue of about 25°, and yellow at 90°.
    const Vec3 lab = lab_of(tone(sky.radiance(direction_at(azimuth, 0.5))));
    EXPECT_LT(std::abs(std::atan2(lab.z, lab.y)), 25 * degree) << azimuth;
  }
}

/// Clay at sea level in cells of a kilometre, with a spire 100 km north of the south edge.
Terrain wide_plain(float spire) {
  Terrain plain{Grid<float>({129, 129}), Domain::plane, CellSize{1000, 1000}};
  plain.heights(64, 28) = spire;
  return plain;
}

/// Looks north and level from the middle of that edge. Ground is black, and the sky is white.
Image northward(const Terrain& terrain, double metres_up, std::initializer_list<std::string> changes) {
  Value keys = parse_toml(fmt::format(R"(
    terrain.algorithm = "spectral"
    view = {{ base = "landscape" }}
    camera = {{ position = [0, -1, {0}], look_at = [0, 0, {0}], fov = 6 }}
    surface = {{ style = "clay", albedo = 0 }}
    sun.irradiance = 0
    sky = {{ model = "uniform", radiance = 1 }}
    image = {{ size = "5x240", samples = 16, filter = "box", tone = "linear" }}
  )",
                                      metres_up / 64e3));
  for (const std::string& change : changes) apply_assignment(keys, change);
  return render(read_scene(keys), terrain).radiance;
}

/// In degrees below level, down the middle of such a picture.
double skyline_of(const Image& image) {
  double sky = 0;
  for (int row = 0; row < image.height(); ++row) sky += saturated((image(2, row).green - 0.5f) * 2);
  return std::atan((sky / 120 - 1) * std::tan(3 * degree)) / degree;
}

TEST(Curvature, LowersTheHorizonAndFarGround) {
  constexpr double pixel = 6. / 240;
  for (const double height : {300., 3000.}) {
    const double dip = std::acos(6371e3 / (6371e3 + height)) / degree;
    EXPECT_NEAR(skyline_of(northward(wide_plain(1), height, {})), dip, pixel) << height;
  }
  // At 100 km, the planet takes 785 m from a summit.
  EXPECT_NEAR(skyline_of(northward(wide_plain(3000), 3000, {})), std::atan(785 / 100e3) / degree,
              1.5 * pixel);
}

TEST(Sky, IsADeeperBlueFromASummit) {
  const auto sky = [](double height) {
    const Rgba top = northward(wide_plain(1), height,
                               {"sky={model='physical'}", "sun.irradiance=3", "camera.fov=60"})(2, 0);
    return Rgb(top.red, top.green, top.blue);
  };
  const Rgb shore = sky(10);
  const Rgb summit = sky(4000);
  EXPECT_LT(luminance(summit), 0.75 * luminance(shore));
  EXPECT_GT(summit.z / summit.x, 1.1 * shore.z / shore.x);
}

TEST(Air, LightsAPeakUntilTheSunSinksBelowItsOwnHorizon) {
  // From 3,000 m, the horizon is 1.76° down.
  EXPECT_GT(Daylight({.elevation = -1.4}, {}).sun_irradiance(3000).x, 0);
  EXPECT_EQ(Daylight({.elevation = -1.4}, {}).sun_irradiance(500), Rgb(0));
  EXPECT_EQ(Daylight({.elevation = -2.2}, {}).sun_irradiance(3000), Rgb(0));
}

TEST(Air, HasNoSecondBrightSpotBeneathALowSun) {
  for (const double haze : {0.3, 1., 4.}) {
    for (const double elevation : {2., 4., 8.}) {
      const Daylight light({.azimuth = 0, .elevation = elevation}, {.haze = haze});
      const auto brightness = [&](double aside, double up) {
        return luminance(light.sky(direction_at(aside, up)));
      };
      // Going down from the sun, the glare beside the sky's own brightness at that height only fades.
      const auto glare = [&](double up) { return brightness(0, up) - brightness(12, up); };
      for (int step = 1; step <= 8; ++step) {
        const double up = elevation * (1 - step / 8.);
        EXPECT_LT(glare(up), 1.01 * glare(up + elevation / 8)) << haze << " " << elevation << " " << up;
        EXPECT_LT(brightness(0, up), 1.02 * brightness(0, elevation));
      }
    }
  }
}

TEST(Haze, FollowsBeersLawAndFadesToTheSky) {
  const auto noon = std::make_shared<Daylight>(SunSettings{.elevation = 70}, SkySettings());
  const PlanarAtmosphere air({noon}, {.metres_per_unit = 3000});
  const Vec3 north = direction_at(0, 0);
  PlanarAtmosphere::Sightline line(air);
  line.aim({.ray = {Vec3(0), north}});
  const Rgb per_metre = noon->air_at(Daylight::usual_altitude).extinction;
  for (const float distance : {3.f, 0.1f, 1.f})
    EXPECT_LT((line.before(distance).transmittance - transmitted(per_metre * 3000 * distance)).length(),
              2e-4f);
  EXPECT_LT((line.before(1e4f).over(Rgb(0)) - noon->sky(north)).length(), 0.15f * noon->sky(north).length());
  EXPECT_EQ(line.before(infinity).over(Rgb(1)), Rgb(1));
}

TEST(Haze, ThatStagesDepthIsThinNearTheEyeAndItsOwnFarOff) {
  const auto noon = std::make_shared<Daylight>(SunSettings{.elevation = 70}, SkySettings());
  const auto depth = [&](bool stages_depth, float from, float to) {
    const PlanarAtmosphere air({noon}, {.metres_per_unit = 3000, .stages_depth = stages_depth});
    PlanarAtmosphere::Sightline line(air);
    line.aim({.ray = {Vec3(0), direction_at(0, 0)}});
    return std::log(line.before(from).transmittance.y / line.before(to).transmittance.y);
  };
  const auto thickness = [&](float from, float to) { return depth(true, from, to) / depth(false, from, to); };
  // Light is interpolated between the ends of steps, which are about a seventh of their distance long.
  EXPECT_NEAR(thickness(0, 0.3f), 0.45, 0.01);
  EXPECT_NEAR(thickness(2.3f, 2.6f), 1.7, 0.05);
  EXPECT_NEAR(thickness(6, 8), 1, 0.01);
}

TEST(RidgeShadows, FallFromACrestAtTheSunsOwnSlope) {
  const Terrain ridge = plane(129, [](double x, double /*y*/) { return std::max(1 - 8 * std::abs(x), 0.); });
  const auto field =
      std::make_shared<HeightField>(std::make_shared<Terrain>(ridge),
                                    TerrainTransform(ridge, height_range(ridge.heights), {.relief = 0.4}));
  const RidgeShadows shadows(Solid(field, Base::none, std::nullopt, 65), direction_at(270, 20));
  for (const float east : {0.2f, 0.5f, 0.9f})
    EXPECT_NEAR(shadows.clearance({east, 0.3f, 0}), east * std::tan(20 * degree) - 0.4, 0.008);
  EXPECT_NEAR(shadows.clearance({-0.5f, 0.3f, 0.1f}), 0.1, 1e-4);
  // Rays are spared only well inside it, and never where a wide sun would show over the crest.
  const float edge = 0.4f - 0.5f * static_cast<float>(std::tan(20 * degree));
  EXPECT_TRUE(shadows.is_in_umbra({0.5f, 0.3f, edge - 0.05f}, 0));
  EXPECT_FALSE(shadows.is_in_umbra({0.5f, 0.3f, edge - 0.02f}, 0));
  EXPECT_FALSE(shadows.is_in_umbra({0.5f, 0.3f, edge - 0.05f}, 0.1f));
  EXPECT_FALSE(shadows.is_in_umbra({-0.06f, 0.3f, 0.4f * (1 - 8 * 0.06f)}, 0));  // On the sunlit face.
}

TEST(RidgeShadows, TakeTheGlareOutOfTheAirBeforeARidge) {
  const Terrain ridge =
      plane(65, [](double x, double /*y*/) { return std::max(1 - 8 * std::abs(x + 0.8), 0.); });
  // Black ground, so that all the light is the air's. The ridge's crest is 13° up.
  const auto airlight = [&](const char* sun) {
    return mean(render(plan_view({sun, "sky.model=physical", "surface.albedo=0", "view.base=landscape",
                                  "camera.orthographic=false", "camera.position=[0.9, 0, 0.01]",
                                  "camera.look_at=[-0.8, 0, 0.1]", "camera.fov=8", "image.size=8"}),
                       ridge)
                    .radiance);
  };
  EXPECT_GT(airlight("sun.elevation=25"), 3 * airlight("sun.elevation=11"));
}

TEST(SunPosition, MatchesThePublishedExamples) {
  // Reda and Andreas, Solar Position Algorithm (2008), table A5.1.
  const SolarPosition golden = sun_position(moment("2003-10-17T12:30:30-07:00"), {-105.1786, 39.742476});
  EXPECT_NEAR(90 - golden.elevation, 50.11162, 0.01);
  EXPECT_NEAR(golden.azimuth, 194.34024, 0.01);
  // Meeus, Astronomical Algorithms, example 25.a: the declination is -7.78507°. From the pole, that is its
  // height, which the air raises by 0.11°.
  EXPECT_NEAR(sun_position(moment("1992-10-13T00:00Z"), {0, -90}).elevation, 7.78507 + 0.113, 0.005);
}

TEST(SunTime, IsOneMomentHoweverItIsWritten) {
  const Moment noon = moment("2024-06-21T12:00:00Z");
  for (const char* same : {"2024-06-21 12:00 UTC", "2024-06-21t14:00+02:00", "2024-6-21 17:30:00.0 +0530",
                           "2024-06-20T23:00-13", "2024-06-21 14:00 UTC+2"}) {
    EXPECT_EQ(moment(same).utc, noon.utc) << same;
    EXPECT_EQ(moment_codec().decode(moment_codec().encode(moment(same))), moment(same));
  }
  EXPECT_EQ(read_scene(parse_toml("terrain.algorithm = 'lewis'\nsun.time = 2024-06-21T12:00:00Z")).sun.time,
            noon);
  EXPECT_TRUE(refused([] { moment("2024-06-21T12:00"); }, {"no time zone"}));
  for (const char* wrong : {"2023-02-29T12:00Z", "2024-06-21", "21/06/2024 12:00Z", "2024-06-21T24:00Z"})
    EXPECT_TRUE(refused([&] { moment(wrong); }, {"sun.time"})) << wrong;
}

TEST(SunTime, LightsAPlacedTerrainFromTrueNorthAndRefusesAnother) {
  const Scene scene = plan_view({"sun.time=2024-03-20T11:20Z", "image.size=4"});
  Terrain ground = plane(3, [](double /*x*/, double /*y*/) { return 0; });
  EXPECT_TRUE(refused([&] { render(scene, ground); }, {"sun.time", "place on the Earth"}));
  // About 12° E 60° N: 3° east of its zone's meridian, where true north lies 2.6° left of the grid's.
  ground.georeference = Georeference{667295, 6655205, 1, 1, "EPSG:32632"};
  const SolarPosition sun = sun_position(*scene.sun.time, {12, 60});
  const Film film = render(scene, ground);
  EXPECT_NEAR(*film.found.find("sun.azimuth")->as<double>(), sun.azimuth - 3 * std::sin(60 * degree), 0.02);
  EXPECT_NEAR(mean(film.radiance), 0.5 * std::sin(sun.elevation * degree), 1e-3);
}

}  // namespace
}  // namespace scarp
