// Relief below the raster, and the rock that stands on it.
#include "scarp/core/parallel.hpp"
#include "scarp/render/maths/sphere.hpp"
#include "scarp/render/shapes/topography.hpp"
#include "scarp/render/world/boulders.hpp"
#include "scarp/tests/render/stage.hpp"

namespace scarp::test {
namespace {

TEST(Boulders, DoNotGrowFromAnOverhangOfSnow) {
  const Camera camera(nature({}).camera, FramingTarget{}, {1000, 1000});
  // Mirrored in x, so that it faces down.
  const PatchMeshes ground({{Vec2(-1), 2, camera.footprint(4)}}, Vec2(1), 0,
                           [](const Vec2& place, const GroundPatch& /*patch*/) {
                             return PatchPoint{{-place.x, place.y, 0}};
                           });
  ASSERT_LT(ground.at(0, Vec2(9)).normal.z, 0);
  Boulders boulders({Rock::granite, 1, 500, Vec2(1)}, ground, {camera},
                    [](const PatchPoint& /*point*/, float /*footprint*/) { return Stoniness{}; });
  Mesh mesh;
  boulders.add_to(mesh);
  mesh.build();
  for (int step = -50; step < 50; ++step)
    ASSERT_FALSE(mesh.intersect({{-2, static_cast<float>(step) / 100, 0}, {1, 0, 0}}));
}

TEST(Boulders, ThatAreLargeRollOffASlopeOnWhichSmallOnesRest) {
  // In metres, above a plane of rubble.
  const auto tallest = [](float slope) {
    const Camera camera(nature({}).camera, FramingTarget{}, {2500, 2500});
    const PatchMeshes ground({{Vec2(-0.4f), 0.8f, camera.footprint(4)}}, Vec2(1), 0,
                             [=](const Vec2& place, const GroundPatch& /*patch*/) {
                               return PatchPoint{{place.x, place.y, slope * place.x}};
                             });
    Boulders boulders(
        {Rock::granite, 1, 500, Vec2(1)}, ground, {camera},
        [](const PatchPoint& /*point*/, float /*footprint*/) { return Stoniness{.rubble = 1}; });
    Mesh mesh;
    boulders.add_to(mesh);
    mesh.build();
    const Vec3 normal = unit({-slope, 0, 1});
    float most = 0;
    for (int index = 0; index < 200 * 200; ++index) {
      const Vec2 at = Vec2(Imath::V2i(index % 200 - 100, index / 200 - 100)) / 400;
      if (const auto hit = mesh.intersect({Vec3(at.x, at.y, slope * at.x) + normal, -normal}))
        most = std::max(most, 500 * (1 - hit->distance));
    }
    return most;
  };
  const float on_slope = tallest(std::tan(39 * degree));
  EXPECT_GT(on_slope, 0.3);
  EXPECT_GT(tallest(0), 1.5 * on_slope);
  EXPECT_EQ(tallest(1), 0);
}

TEST(Spires, FallToWhereTheyAreThickEnoughAndAMesaKeepsItsRim) {
  // A pyramid that is 2k + 1 samples wide at k below its tip, and a mesa 21 wide.
  Grid<float> heights({80, 41});
  for (int y = 0; y < 41; ++y) {
    for (int x = 0; x < 80; ++x) {
      const auto from = [&](int middle) { return std::max(std::abs(x - middle), std::abs(y - 20)); };
      heights(x, y) = static_cast<float>(std::max({0, 100 - 10 * from(15), from(55) <= 10 ? 100 : 0}));
    }
  }
  const Grid<float> ceiling = without_spires(heights, 3);
  EXPECT_EQ(ceiling(15, 20), 70);
  EXPECT_EQ(ceiling(45, 10), 100);
  EXPECT_EQ(ceiling(43, 10), 0);
}

TEST(Knolls, WearDownAndPitsFillWhileRidgesAndTerracesStay) {
  const auto wear = [](auto height) {
    Grid<float> heights({41, 41});
    for (int y = 0; y < 41; ++y) {
      for (int x = 0; x < 41; ++x)
        heights(x, y) = height(static_cast<float>(x - 20), static_cast<float>(y - 20));
    }
    return knoll_wear(heights, 4, 1);
  };
  const auto bump = [](float x, float y) { return 5 * std::exp(-(x * x + y * y) / 8); };
  // The wear saturates at its limit, as tanh does: within 1% from 2.7 times that.
  EXPECT_NEAR(wear([&](float x, float y) { return x + bump(x, y); })(20, 20), -1, 0.01);
  EXPECT_NEAR(wear([&](float x, float y) { return x - bump(x, y); })(20, 20), 1, 0.01);
  for (const Grid<float>&straight : {wear([](float x, float y) { return y - std::abs(x); }),
                                     wear([](float x, float y) { return std::floor((x + y) / 7); })})
    for (const float rise : straight.values()) ASSERT_EQ(rise, 0);
}

TEST(RockModels, AreClosedAndWithinTheirReach) {
  for (const Rock rock : {Rock::granite, Rock::basalt}) {
    for (const RockForm form : {RockForm::joint_block, RockForm::boulder}) {
      for (unsigned variant = 0; variant < 10; ++variant) {
        const Mesh& model = rock_model(rock, form, 10, variant);
        for (int index = 0; index < 500; ++index) {
          const std::optional<Hit> hit = model.intersect({Vec3(0), evenly_spread(index, 500)});
          ASSERT_TRUE(hit);
          ASSERT_LE(hit->distance, rock_model_reach * 1.0001f);
        }
      }
    }
  }
}

TEST(Boulders, LieOnRubbleAndNotOnSnowAndEveryCameraFindsTheSameOnes) {
  const auto heights = [](int pixels, float west, float side) {
    const Camera camera(nature({}).camera, FramingTarget{}, {pixels, pixels});
    const PatchMeshes ground = level_patch({Vec2(west), side, camera.footprint(4)});
    Boulders boulders({Rock::granite, 1, 500, Vec2(1)}, ground, {camera},
                      [](const PatchPoint& point, float /*footprint*/) {
                        return Stoniness{.rubble = point.position.x > 0 ? 1.f : 0};
                      });
    Mesh mesh;
    boulders.add_to(mesh);
    mesh.build();
    Grid<float> metres({200, 200});
    for (int index = 0; index < 200 * 200; ++index) {
      const Vec2 at = Vec2(Imath::V2i(index % 200 - 100, index / 200 - 100)) / 400;
      if (const auto hit = mesh.intersect({{at.x, at.y, 1}, -zenith}))
        metres.values()[index] = 500 * (1 - hit->distance);
    }
    return metres;
  };
  const Grid<float> far = heights(1000, -1, 2);
  const Grid<float> near = heights(2500, -0.4f, 0.8f);
  int tall = 0;
  for (int y = 0; y < 200; ++y) {
    for (int x = 0; x < 200; ++x) {
      ASSERT_TRUE(x >= 100 - Boulders::reach() / 1.25f || near(x, y) == 0);
      if (far(x, y) < 1.5f) continue;
      ++tall;
      ASSERT_GT(near(x, y), 0);
    }
  }
  EXPECT_GT(tall, 20);
}

TEST(Talus, LiesAtTheFootOfACliffAndNotAtItsTop) {
  Grid<float> heights({60, 5});
  Grid<float> slopes(heights.size());
  for (int y = 0; y < 5; ++y) {
    for (int x = 1; x < 60; ++x) heights(x, y) = heights(x - 1, y) + (slopes(x, y) = x / 10 == 3 ? 3 : 0.6f);
  }
  const Grid<float> talus = talus_of(heights, slopes, 8);
  EXPECT_GT(talus(28, 2), 0.9);
  EXPECT_GT(talus(28, 2), talus(23, 2));
  for (const int x : {15, 35, 42}) EXPECT_EQ(talus(x, 2), 0) << x;
}

TEST(InventedRelief, IsTheSameGroundAtEveryZoomAndLeavesTheTerrainsFormAlone) {
  const Terrain slope = plane(65, [](double x, double /*y*/) { return x; });
  const auto depths = [&](const char* detail, const char* zoom) {
    return render(nature({detail, zoom, "view.relief=1.4", "image.size=256", "image.samples=4"}), slope)
        .depth;
  };
  const Image plain = depths("surface.detail=0", "camera.zoom=16");
  const Image wide = depths("surface.detail=1", "camera.zoom=16");
  const Image close = depths("surface.detail=1", "camera.zoom=48");
  double invented = 0;
  double mismatch = 0;
  for (int row = 0; row < 85; ++row) {
    for (int column = 0; column < 85; ++column) {
      invented += std::pow(wide(86 + column, 86 + row).red - plain(86 + column, 86 + row).red, 2);
      mismatch += std::pow(wide(86 + column, 86 + row).red - close(3 * column + 3, 3 * row + 3).red, 2);
    }
  }
  constexpr double metres = 500;
  EXPECT_GT(metres * std::sqrt(invented) / 85, 0.5);
  EXPECT_LT(std::sqrt(mismatch / invented), 0.35);
  EXPECT_LT(metres * std::abs(mean(wide, &Rgba::red) - mean(plain, &Rgba::red)), 1);
}

TEST(InventedRelief, BuildsNoSpireUpAgainInScree) {
  // In metres: a cliff of 300 in the west, and needles 200 tall and 60 across, among the cones 50 from its
  // foot.
  const Terrain cliff = plane(513, [](double x, double y) {
    const double way = std::hypot(2000 * x - 50, std::remainder(2000 * y, 125));
    return std::max(std::min(-1.3 * 2000 * x, 300.), 200 * std::max(1 - way / 30, 0.));
  });
  const Image depth =
      render(nature({"surface.detail=1", "surface.rock=sandstone", "view.span=4000", "view.relief=0.15",
                     "camera.zoom=16", "image.size=200", "image.samples=1"}),
             cliff)
          .depth;
  // No cone is thicker than a third of the gullies' spacing.
  for (int row = 0; row < 200; ++row) ASSERT_LT(2000 * (4 - depth(110, row).red), 33) << row;
}

TEST(InventedRelief, ShadesASawtoothedWallAsThePlaneThatItIs) {
  // A wall 30 cells tall crosses the grid aslant, so its slivers face east and north in turn.
  const Vec3 facing = unit({2, 1, 0});
  const GroundPatch patch{Vec2(-1), 2, 0.01f};
  const PatchMeshes ground({patch}, Vec2(1), -10, [&](const Vec2& place, const GroundPatch& own) {
    const Vec3 plan(place.x, place.y, 0);
    return PatchPoint{plan + zenith * (plan.dot(facing) < 0.001f ? 30 * own.cell() : 0)};
  });
  int on_wall = 0;
  for (int row = 8; row <= 24; ++row) {
    for (int column = 0; column <= GroundPatch::cells; ++column) {
      const Vec3 normal = ground.at(0, Vec2(Imath::V2i(column, row))).normal;
      if (normal.z > 0.5f) continue;
      ++on_wall;
      // Its own cells would be 18° or 27° out. A mean over seven rows is within a row's share of that.
      EXPECT_GT(unit({normal.x, normal.y, 0}).dot(facing), std::cos(5 * degree)) << column << " " << row;
    }
  }
  EXPECT_GT(on_wall, 30);
}

Solid rolling_landscape() {
  const Terrain hills = plane(129, [](double x, double y) { return std::sin(9 * x) * std::sin(7 * y); });
  return {
      std::make_shared<HeightField>(std::make_shared<Terrain>(hills),
                                    TerrainTransform(hills, height_range(hills.heights), {.relief = 0.3})),
      Base::landscape, std::nullopt, 65};
}

TEST(InventedRelief, HasCellsOfAFewPixelsThroughALongLens) {
  const Scene scene =
      nature({"camera={ position = [0, -1.6, 0.4], look_at = [0, 0, 0.25], fov = 35, zoom = 12, orthographic "
              "= false }"});
  const Camera camera(scene.camera, FramingTarget{}, {1200, 800});
  int seen = 0;
  for (const GroundPatch& patch :
       patches_for(rolling_landscape(), {camera}, {0.03f, 0.007f, -infinity, 1e-6f})) {
    if (patch.visibility != Visibility::direct) continue;
    ++seen;
    ASSERT_LT(patch.cell() / patch.footprint, 4.5);
  }
  EXPECT_GT(seen, 100);
}

TEST(InventedRelief, SeesTheSkyFromUnderTheSurroundsCoarseMesh) {
  const Solid solid = rolling_landscape();
  std::array probes = {RayHit{{{3, 2, -1}, zenith}}, RayHit{{{3, 2, 1}, -zenith}}};
  solid.trace(probes);
  EXPECT_EQ(probes[0].hit.distance, infinity);
  EXPECT_NEAR(1 - probes[1].hit.distance, solid.ground_height(3, 2), 0.01);
}

TEST(InventedRelief, BouncesFromTheSurroundMeetWhatASingleRayDoes) {
  const Solid solid = rolling_landscape();
  std::vector<RayHit> probes;
  for (int index = 0; index < 2000; ++index) {
    const Vec3 spread = evenly_spread(index, 2000);
    const Vec2 at = Vec2(spread.x, spread.y).normalized() * 1.5f;
    const Vec3 origin(at.x, at.y, solid.ground_height(at.x, at.y) + 0.05f);
    probes.push_back({{origin, unit(Vec3(-at.x, -at.y, 0.2f * spread.z))}});
  }
  solid.trace(probes);
  int on_terrain = 0;
  for (const RayHit& probe : probes) {
    const std::optional<Hit> single = solid.mesh().intersect(probe.ray);
    on_terrain += single && single->part == Part::terrain;
    ASSERT_NEAR(std::min(probe.hit.distance, 99.f), single ? single->distance : 99, 1e-4);
  }
  EXPECT_GT(on_terrain, 200);
}

TEST(InventedRelief, HangsNoSkirtInTheAirUnderAnOverhang) {
  // A wall that leans 30° out toward the west, with a level top and foot.
  const PatchMeshes ground({{Vec2(-0.5f), 1, 0.01f}}, Vec2(2), -9,
                           [](const Vec2& place, const GroundPatch& /*patch*/) {
                             const float up = std::clamp(place.x, 0.f, 0.25f);
                             return PatchPoint{{place.x - up - 0.58f * up, place.y, up}};
                           });
  Mesh mesh;
  ground.add_to(mesh);
  mesh.build();
  // Along the wall, a little way out from it, and below the last cell under its brow.
  for (const float z : {0.06f, 0.1f, 0.14f, 0.18f})
    EXPECT_FALSE(mesh.intersect({{-0.58f * z - 0.015f, -2, z}, {0, 1, 0}})) << z;
}

TEST(InventedRelief, HasNoCracksAndOwesNothingToThreads) {
  const Scene scene = read_scene(parse_toml(R"(
    terrain = { algorithm = "lewis", size = 129 }
    view.base = "landscape"
    camera = { position = [0, -0.9, 0.45], look_at = [0, -0.4, 0] }
    image = { size = "150x100", samples = 4, background = "transparent" })"));
  const Film film = render(scene);
  EXPECT_EQ(mean(film.radiance, &Rgba::alpha), 1);
  const ThreadLimit one(1);
  EXPECT_EQ(rms_difference(render(scene).radiance, film.radiance), 0);
}

}  // namespace
}  // namespace scarp::test
