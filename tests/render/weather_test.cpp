// Cloud and mist over a plane.
#include <fmt/core.h>

#include "scarp/render/media/cloud_layer.hpp"
#include "scarp/render/media/planar_atmosphere.hpp"
#include "scarp/tests/render/stage.hpp"

namespace scarp {
namespace {

using namespace test;

/// Even droplets between z = 1 and 1.5.
class Slab final : public Volume {
 public:
  explicit Slab(float depth) : depth_(depth) {}

  Box bounds() const override { return {{-99, -99, 1}, {99, 99, 1.5f}}; }
  MediumSample medium_sample(const Ray& /*ray*/, float /*footprint*/) const override {
    return {2 * depth_, 0.013f};
  }
  Illumination illumination(const Ray& /*ray*/, float /*footprint*/) const override { return {0, 1}; }

 private:
  float depth_;
};

PlanarAtmosphere slab_under_a_high_sun(float depth) {
  const auto light = std::make_shared<Daylight>(SunSettings{.elevation = 90, .irradiance = pi},
                                                SkySettings{.model = SkyModel::uniform, .radiance = 0});
  return {{.daylight = light, .cloud = std::make_shared<Slab>(depth)}, {}};
}

TEST(Cloud, ASlabTransmitsByBeersLaw) {
  for (const float depth : {0.05f, 0.5f, 2.f}) {
    const PlanarAtmosphere air = slab_under_a_high_sun(depth);
    PlanarAtmosphere::Sightline line(air);
    for (const double elevation : {90., 30.}) {
      const Vec3 way = direction_at(40, elevation);
      line.aim({.ray = {Vec3(0), way}});
      EXPECT_NEAR(line.before(infinity).transmittance.y, std::exp(-depth / way.z), 1e-4);
      EXPECT_NEAR(line.before(1.25f / way.z).transmittance.y, std::exp(-depth / 2 / way.z), 1e-3);
      EXPECT_EQ(line.before(0.9f / way.z).transmittance.y, 1);
    }
  }
}

TEST(Cloud, VanishesInAWhiteFurnace) {
  const Terrain hills = plane(33, [](double x, double y) { return std::sin(4 * x) * std::cos(3 * y); });
  for (const char* weather :
       {"clouds.kind=cumulus", "clouds.kind=stratus", "clouds.kind=cirrus", "mist.depth=400"}) {
    const auto picture = [&](const char* albedo) {
      return render(plan_view({weather, albedo, "sun.irradiance=0", "sky.radiance=1", "image.bounces=64",
                               "view.base=landscape", "image.background=sky", "image.size=24"}),
                    hills)
          .radiance;
    };
    EXPECT_NEAR(mean(picture("surface.albedo=1")), 1, 0.005) << weather;
    EXPECT_GT(mean(picture("surface.albedo=0")), 0.005) << weather << " is not in the picture";
  }
}

TEST(Cloud, ShadesItsCoverageOfTheGroundUnderAHighSun) {
  for (const char* kind : {"cumulus", "stratus"}) {
    for (const double coverage : {0.15, 0.5, 0.8, 1.}) {
      // The camera is below the cloud.
      const Image ground =
          render(plan_view({fmt::format("clouds={{kind='{}', coverage={}, base=15000, seed={}}}", kind,
                                        coverage, std::lround(coverage * 20)),
                            "view.base=landscape", "image.samples=1", "image.bounces=1",
                            "camera.position=[0, 0, 1]", "camera.zoom=1"}),
                 level_plane())
              .radiance;
      // Half the sun, over the cloud's own glow.
      const float shade = std::ranges::min(ground.values(), {}, &Rgba::green).green;
      const auto shaded = std::ranges::count_if(
          ground.values(), [&](const Rgba& pixel) { return pixel.green < shade + 0.25f; });
      EXPECT_LT(shade, 0.25) << kind;
      EXPECT_NEAR(static_cast<double>(shaded) / (64 * 64), coverage, 0.05) << kind;
    }
  }
}

TEST(Cloud, HasAVeilAboveCumulusInALandscapeAlone) {
  CloudLayer layer{.coverage = 0.1f, .base = 1, .metre = 1e-3f, .thickness = 1.7f, .reach = 50};
  const auto cumulus = make_clouds(layer, zenith);
  ASSERT_TRUE(cumulus->veil());
  EXPECT_GT(cumulus->veil()->bounds().min.z, cumulus->bounds().max.z);
  layer.is_endless = false;
  EXPECT_FALSE(make_clouds(layer, zenith)->veil());
  // It covers 0.3 of the sky, with an optical depth that levels off at 0.08.
  const Volume& veil = *cumulus->veil();
  constexpr int side = 100;
  int veiled = 0;
  float deepest = 0;
  for (int index = 0; index < side * side; ++index) {
    const Vec3 place = Vec3(Imath::V3i(index % side - side / 2, index / side - side / 2, 0)) *
                       (veil.bounds().max.x / (2 * side));
    const float depth = veil.medium_sample({place + zenith * veil.bounds().min.z, zenith}, 0).extinction *
                        (veil.bounds().max.z - veil.bounds().min.z);
    veiled += depth > 1e-5f ? 1 : 0;
    deepest = std::max(deepest, depth);
  }
  EXPECT_NEAR(1. * veiled / (side * side), 0.3, 0.03);
  EXPECT_GT(deepest, 0.04);
  EXPECT_LT(deepest, 0.08);
  // From above the heaps, nothing else can brighten a black sky.
  const auto sky = [](const char* clouds) {
    return mean(
        render(
            plan_view(
                {clouds, "view.base=landscape", "image.samples=1", "image.background=sky",
                 "camera={position=[0, 0, 1.5], look_at=[0, 4, 3.2], fov=35, zoom=1, orthographic=false}"}),
            level_plane())
            .radiance);
  };
  EXPECT_GT(sky("clouds={kind='cumulus', coverage=0.1, base=700}"), 2e-5);
  EXPECT_EQ(sky("clouds={kind='stratus', coverage=0.1, base=700}"), 0);
}

TEST(Cloud, CirrusIsCrossedInOneStepAtAnyAngle) {
  // Each further step would draw its streaks again, a little higher.
  const auto cirrus = make_clouds(
      {.kind = CloudKind::cirrus, .coverage = 0.5, .metre = 1e-3f, .thickness = 1, .reach = 400}, zenith);
  for (const float rise : {0.03f, 0.2f, 5.f}) {
    const Vec3 direction = unit({1, 0, rise});
    EXPECT_GE(cirrus->medium_sample({Vec3(0), direction}, 0).length, 1 / direction.z);
  }
}

TEST(Cloud, CirrusIsNoFainterForBeingSparse) {
  // A column's depth is D·e²/(4 + e²), where e is how far the weather exceeds the level that gives the
  // coverage. So the difference in e between two columns is the same at any coverage.
  const auto excesses = [](float coverage) {
    constexpr double deepest = 0.17;
    const auto cirrus = make_clouds(
        {.kind = CloudKind::cirrus, .coverage = coverage, .metre = 1e-3f, .thickness = 1, .reach = 400},
        zenith);
    std::vector<double> values;
    for (int east = 0; east < 200; ++east) {
      const double depth =
          cirrus->medium_sample({{0.5f * static_cast<float>(east), 0, 0}, zenith}, 0).extinction;
      values.push_back(2 * std::sqrt(depth / (deepest - depth)));
    }
    std::ranges::sort(values, std::greater());
    return values;
  };
  const std::vector sparse = excesses(0.2f);
  const std::vector usual = excesses(0.5f);
  ASSERT_GT(sparse[10], 0.1);
  EXPECT_NEAR(sparse[0] - sparse[10], usual[0] - usual[10], 1e-3);
}

TEST(Cloud, AndMistKeepToTheirHeightsInMetres) {
  // A black ramp that rises 1,200 m from west to east, seen from above.
  const Terrain ramp = plane(65, [](double x, double /*y*/) { return std::max(x, 0.); });
  const auto segment = [&](const char* weather, int column) {
    const Image image = render(plan_view({weather, "surface.albedo=0", "sun.irradiance=0", "sky.radiance=1",
                                          "image.samples=1", "view.base=landscape"}),
                               ramp)
                            .radiance;
    double sum = 0;
    for (int row = 0; row < image.height(); ++row) sum += image(column, row).green;
    return sum / image.height();
  };
  const char* deck = "clouds={kind='stratus', coverage=1, base=300}";  // It is 384 m thick.
  EXPECT_GT(segment(deck, 36), 0.5);
  EXPECT_EQ(segment(deck, 52), 0);
  EXPECT_GT(segment("mist.depth=150", 10), 0.02);  // A pixel here is wider than the mist is deep.
  EXPECT_EQ(segment("mist.depth=150", 63), 0);
}

TEST(Cloud, IsADefaultOnlyOverALandscapeThatIsInvented) {
  const auto coverage = [](const std::string& keys) {
    return read_scene(parse_toml("terrain.algorithm = 'lewis'\n" + keys)).clouds.coverage;
  };
  const std::string landscape = "view.base = 'landscape'\n";
  EXPECT_GT(coverage(landscape), 0);
  EXPECT_GT(coverage("clouds.kind = 'stratus'"), 0.5);
  for (const std::string& clear :
       {landscape + "surface.style = 'clay'", landscape + "camera.elevation = 60",
        landscape + "surface.look = 'martian'", std::string(), "version = 1\n" + landscape})
    EXPECT_EQ(coverage(clear), 0) << clear;
  // Version 1 let a mountain name clouds, and drew none.
  EXPECT_EQ(coverage("version = 1\nclouds.coverage = 0.9"), 0);
}

}  // namespace
}  // namespace scarp
