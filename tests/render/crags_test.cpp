// The planes that rock breaks along, and the mantle that buries it.
#include "scarp/render/shapes/crags.hpp"

#include "scarp/render/maths/sphere.hpp"
#include "scarp/render/shapes/fine_relief.hpp"
#include "scarp/render/shapes/mesh.hpp"
#include "scarp/render/shapes/rimrock.hpp"
#include "scarp/render/surfaces/fracture.hpp"
#include "scarp/tests/render/stage.hpp"

namespace scarp::test {
namespace {

TEST(Planes, GatherTheirShareOfPlacesAndKeepThemInOrder) {
  constexpr int steps = 100'000;
  constexpr float step = 1.f / 4096;
  for (const float riser : {0.15f, 0.45f}) {
    int gathered = 0;
    double drift = 0;
    for (int index = -steps / 2; index < steps / 2; ++index) {
      const float place = static_cast<float>(index) * step;
      const float slope = 1 + (toward_plane(place + step, 3, riser) - toward_plane(place, 3, riser)) / step;
      ASSERT_GT(slope, -0.02) << place;
      ASSERT_LT(slope, 1 / riser + 0.05) << place;
      gathered += slope < 0.02 ? 1 : 0;
      drift += toward_plane(place, 3, riser);
    }
    EXPECT_NEAR(1. * gathered / steps, 1 - riser, 0.01);
    EXPECT_NEAR(drift / steps, 0, 0.005);
  }
}

/// The share of an even slope's area that faces within 15° of the way that sandstone's level beds do.
double share_in_treads(float strength) {
  constexpr float cell = 0.5f;
  constexpr int side = 300;
  constexpr Face face{{1.3f, 0}, 1.3f};
  const ReliefRecipe recipe{strength, rock_entry(Rock::sandstone), 105, 1};
  Grid<Vec3> points({side, side}, Vec3(0));
  double level = 0;
  double all = 0;
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      const Vec3 place = Vec3(Imath::V3i(x, y, x)) * Vec3(cell, cell, cell * face.gradient.x);
      ReliefOffset relief;
      add_crags(recipe, place, {face, face, face.gradient, 0, 1}, cell, relief);
      points(x, y) = place + relief.shift;
      if (x == 0 || y == 0) continue;
      const Vec3 area = (points(x, y) - points(x - 1, y - 1)).cross(points(x - 1, y) - points(x, y - 1));
      all += area.length();
      level += area.z > area.length() * std::cos(15 * degree) ? area.length() : 0;
    }
  }
  return level / all;
}

TEST(Crags, CutASlopeOfBeddedRockIntoTreads) {
  EXPECT_EQ(share_in_treads(0), 0);
  // A perfect stair on that slope has 1 / (1 + 1.3) of its area in them.
  EXPECT_GT(share_in_treads(0.7f), 0.1);
  EXPECT_LT(share_in_treads(0.7f), 0.435);
}

TEST(Flutes, RunDownAWallOfBasaltButNotOfSandstone) {
  // How much more a wall's depth changes along its contours than down it, over 20 m.
  const auto grain = [](Rock rock) {
    constexpr Face face{{1.5f, 0}, 1.5f};
    const ReliefRecipe recipe{0.7f, rock_entry(rock), 105, 1};
    const auto depth = [&](float x, float y) {
      ReliefOffset relief;
      add_crags(recipe, {x, y, x * face.gradient.x}, {face, face, face.gradient, 0, 1}, 1, relief);
      return relief.shift.x;
    };
    Vec2 sums(0);
    for (int index = 0; index < 2500; ++index) {
      const Vec2 at = Vec2(Imath::V2i(index % 50, index / 50)) * 31;
      const float here = depth(at.x, at.y);
      sums += Vec2(squared(depth(at.x, at.y + 20) - here),
                   squared(depth(at.x + 20 / std::hypot(1.f, 1.5f), at.y) - here));
    }
    return sums.x / sums.y;
  };
  // Relief with no grain would give 1.
  EXPECT_GT(grain(Rock::basalt), 3);
  EXPECT_LT(grain(Rock::sandstone), 1);
}

TEST(Notches, AreCutInACrestAndNotInItsFlanks) {
  // The deviation of its height, in metres.
  const auto roughness = [](float slope) {
    const Face face{{0, slope}, 1.5f};
    constexpr int points = 1000;
    Vec2 moments(0);
    for (int index = 0; index < points; ++index) {
      ReliefOffset relief;
      add_crags({0.7f, rock_entry(Rock::granite), 105, 1}, {7.f * static_cast<float>(index), 0, 0},
                {face, face, Vec2(0), 0, 1}, 1, relief);
      moments += Vec2(relief.shift.z, squared(relief.shift.z)) / points;
    }
    return std::sqrt(moments.y - squared(moments.x));
  };
  // The largest notches are 10 m times the size of a normal number, cut off at 1.5, whose deviation is 0.48.
  EXPECT_GT(roughness(0), 0.9 * 4.8);
  EXPECT_GT(roughness(0), 2 * roughness(1.5f));
}

TEST(Rimrock, DrawsPartOfASlopeOfLevelBedsUpIntoCliffsAndTearsNothing) {
  constexpr float cell = 0.05f;
  constexpr int steps = 100'000;
  // The share of an even slope's rise that is made at over some `steepness`, in degrees.
  const auto sheer_share = [](Rock rock, float slope, const HardBeds& beds = ledge_formers,
                              float steepness = 70) {
    const ReliefRecipe recipe{1, rock_entry(rock), 105, 1};
    double sheer = 0;
    float last = 0;
    for (int step = 0; step < steps; ++step) {
      const Vec3 place = Vec3(1, 0, slope) * (static_cast<float>(step) * cell);
      ReliefOffset relief;
      add_rimrock(recipe, beds, place, {slope, 0}, cell, relief);
      EXPECT_EQ(relief.shift.z, 0);
      const float run = cell + relief.shift.x - std::exchange(last, relief.shift.x);
      if (step == 0) continue;
      EXPECT_LT(std::abs(run), beds.spacing / 17) << place.x;
      sheer += run < cell * slope * std::tan(radians(90 - steepness)) ? 1. / steps : 0;
    }
    return sheer;
  };
  // Beds average 0.8 × 0.27 of the column, and debris hides them from a third of the slope.
  EXPECT_NEAR(sheer_share(Rock::sandstone, 0.5f), 0.8 * 0.27 * 2 / 3, 0.04);
  // Thick ones average 0.8 × 0.32 of it, and are seldom hidden. Only 36 are crossed.
  EXPECT_NEAR(sheer_share(Rock::sandstone, 0.5f, cliff_formers, 40), 0.8 * 0.32, 0.05);
  EXPECT_EQ(sheer_share(Rock::granite, 0.5f), 0);
  EXPECT_EQ(sheer_share(Rock::sandstone, 0.1f), 0);
}

TEST(Rimrock, OfMassiveRockIsBrokenBandsOfCliffOnSteepSlopesAlone) {
  const auto faces = [](Rock rock, const HardBeds& beds, float slope) {
    constexpr int places = 4000;
    float sum = 0;
    for (int index = 0; index < places; ++index) {
      ReliefOffset relief;
      sum += add_rimrock({1, rock_entry(rock), 105, 1}, beds, evenly_spread(index, places) * 2000, {slope, 0},
                         1, relief);
    }
    return sum / places;
  };
  EXPECT_GT(faces(Rock::granite, cliff_formers, 0.8f), 0.05);
  EXPECT_LT(faces(Rock::granite, cliff_formers, 0.8f), 0.7 * faces(Rock::sandstone, cliff_formers, 0.8f));
  EXPECT_EQ(faces(Rock::granite, cliff_formers, 0.4f) + faces(Rock::granite, ledge_formers, 0.8f), 0);
}

TEST(Caprock, LevelsASummitOfLevelBedsAndNeverCutsItsCore) {
  const auto top = [](Rock rock, float height, float core) {
    return height - loss_over_caprock({1, rock_entry(rock), 100, 1}, height, core);
  };
  for (int metres = 100; metres < 130; ++metres) {
    const auto core = static_cast<float>(metres);
    EXPECT_EQ(top(Rock::sandstone, core, core), core);
    EXPECT_NEAR(top(Rock::sandstone, core + 50, core), top(Rock::sandstone, core + 40, core), 1.01);
    EXPECT_EQ(top(Rock::granite, core + 50, core), core + 50);
  }
}

TEST(Mantle, FillsAHollowThatScreeCanRestInAndLeavesARibAndAWallBare) {
  const FineRelief relief({0.7f, rock_entry(Rock::granite), 105, 1});
  const auto mean_at = [&](float slope, float depth) {
    constexpr int places = 400;
    const Slope even{{slope, 0}, slope, 0, 0};
    Vec2 sum(0);
    for (int index = 0; index < places; ++index) {
      const ReliefOffset offset = relief.at(Vec3(0, static_cast<float>(37 * index), 0),
                                            {even, even, even.gradient, {depth, slope}}, 1);
      EXPECT_LE(offset.shift.length(), relief.reach() * 1.001f);
      sum += Vec2(offset.shift.z, offset.lie.burial) / places;
    }
    return sum;
  };
  const Vec2 hollow = mean_at(0.9f, 20);
  // Less the 2.4 m by which a mantle that steep is thinner than the smoothed ground.
  EXPECT_NEAR(hollow.x, 20 - 2.4, 1.5);
  EXPECT_GT(hollow.y, 0.95);
  EXPECT_LT(mean_at(0.9f, -20).y, -0.9);
  EXPECT_LT(mean_at(2.5f, 20).y, -0.95);
}

TEST(Scour, PlucksBlocksFromASlopingShoreAndLeavesABeach) {
  const FineRelief relief({0.7f, rock_entry(Rock::granite), 105, 1});
  const auto rms_shift = [&](float slope, float cell) {
    constexpr int places = 500;
    double squares = 0;
    for (int index = 0; index < places; ++index)
      squares += relief.scour(Vec3(0, 3.7f * static_cast<float>(index), 0), {slope, 0}, cell).length2();
    return std::sqrt(squares / places);
  };
  EXPECT_GT(rms_shift(0.6f, 0.1f), 1);
  EXPECT_LT(rms_shift(0.6f, 0.1f), 2.5);  // A third of its largest block, of 7 m, and a little for the rest.
  EXPECT_EQ(rms_shift(0.1f, 0.1f), 0);
  EXPECT_EQ(rms_shift(0.6f, 6), 0);  // That mesh could not hold them.
}

TEST(RockFace, IsRoughAtEveryDistanceAndKeepsItsTone) {
  constexpr int places = 2000;
  const Warps unbent{Vec3(0), Vec3(0), Vec3(0)};
  for (const Rock rock : {Rock::granite, Rock::sandstone}) {
    // At the last, a pixel hides every joint.
    for (const float footprint : {0.05f, 1.f, 100.f}) {
      double tone = 0;
      double roughness = 0;
      for (int index = 0; index < places; ++index) {
        const Fracture face =
            rock_face(rock_entry(rock), evenly_spread(index, places) * 5000, unbent, 0, footprint);
        tone += luminance(face.tone) / places;
        roughness += face.tilt.length2() / 3 / places;
      }
      EXPECT_NEAR(tone, 1.2, 0.2) << footprint;
      EXPECT_GT(std::sqrt(roughness), 0.3) << footprint;
    }
  }
}

TEST(Crevices, AreFoundOnlyWithinTheRaysReach) {
  Mesh mesh;
  mesh.add(std::vector<Quad>{{Vec3(-1, -1, 2), Vec3(1, -1, 2), Vec3(1, 1, 2), Vec3(-1, 1, 2)}}, Part::rock);
  mesh.build();
  Packet<Ray> rays;
  rays[0] = Ray{Vec3(0.1f, 0.2f, 0), zenith};
  EXPECT_TRUE(mesh.occluded(rays, 2.01f)[0]);
  EXPECT_FALSE(mesh.occluded(rays, 1.99f)[0]);
}

}  // namespace
}  // namespace scarp::test
