// Stands of trees, and the light in their leaves.
#include "scarp/render/world/forest.hpp"

#include <map>
#include <set>

#include "scarp/render/jobs/ground.hpp"
#include "scarp/render/surfaces/woodland.hpp"
#include "scarp/tests/render/stage.hpp"

namespace scarp::test {
namespace {

TEST(Stands, HideTheGroundAsRandomCrownsDo) {
  const Scene scene = nature({"camera.zoom=4.4"});
  const Camera camera(scene.camera, FramingTarget{}, {300, 300});
  const PatchMeshes ground = level_patch({Vec2(-1), 2, camera.footprint(4)});
  for (const float density : {0.25f, 0.5f, 1.f}) {
    Forest forest(scene.forest, {1, 1, 1}, 500, ground, Vec2(1), {camera},
                  [&](const PatchPoint& /*point*/) { return Stand{density}; });
    Mesh mesh;
    forest.add_to(mesh);
    mesh.build();
    constexpr int rays = 300 * 300;
    double open = 0;
    double mean_count = 0;
    double mean_square = 0;
    for (int index = 0; index < rays; ++index) {
      std::set<std::uint32_t> crowns;
      Ray ray = camera.ray(Vec2(Imath::V2i(index % 300, index / 300)));
      while (const std::optional<Hit> hit = mesh.intersect(ray)) {
        crowns.insert(hit->item);
        ray.origin = ray.at(hit->distance + 1e-4f);
      }
      open += crowns.empty();
      mean_count += static_cast<double>(crowns.size()) / rays;
      mean_square += squared(static_cast<double>(crowns.size())) / rays;
    }
    // Stems that stand independently, each over a point with chance p, leave it open with chance
    // exp(-Σp - Σp²/2), and their count has mean Σp and variance Σp - Σp². Some 40,000 crowns leave an error
    // of about 0.003.
    const double variance = mean_square - squared(mean_count);
    EXPECT_NEAR(open / rays, std::exp(-mean_count - (mean_count - variance) / 2), 0.01) << density;
    EXPECT_GT(mean_count, density);
  }
}

TEST(Stands, HaveOneColourAsModelsAsCrownsAndAsPaint) {
  for (const char* conifers : {"forest.conifers=1", "forest.conifers=0"}) {
    // The same hectares at 60, 8 and 1 pixels to a tree's height.
    const auto colour = [&](const char* size, const char* samples) {
      const Scene scene =
          nature({"forest.density=1", conifers, "forest.needles=#3d5230", "forest.leaves=#587036",
                  "surface.layer.1.colour=#5d7038", "camera.position=[0, -3.5, 2]", "camera.zoom=16",
                  "sun.elevation=30", "sun.azimuth=250", "sky.radiance=0.15", size, samples});
      return mean(
          render(scene, plane(9, [](double x, double y) { return x < -0.9 && y < -0.9 ? 1 : 0; })).radiance);
    };
    const double models = colour("image.size=400", "image.samples=1");
    EXPECT_NEAR(colour("image.size=76", "image.samples=16") / models, 1, 0.12) << conifers;
    EXPECT_NEAR(colour("image.size=9", "image.samples=64") / models, 1, 0.15) << conifers;
  }
}

TEST(Stands, HaveTheTreesOfTheirLookAndTheirGround) {
  const auto kinds = [](const char* look, const Stand& stand) {
    const Scene scene = nature({look});
    std::vector<float> abundances;
    for (const TreeEntry& tree : registry<TreeEntry>()) abundances.push_back(tree.abundance(scene));
    const auto ground = [&](const Vec2& at) { return std::pair(Vec3(at.x, at.y, 0), stand); };
    std::map<std::string, double> counts;
    const std::vector<Stem> stems = Forest::census(0.2f, abundances, Vec2(1), ground);
    for (const Stem& stem : stems)
      counts[tree_entry(stem.species).name] += 1. / static_cast<double>(stems.size());
    return counts;
  };
  const char* alpine = "surface.look=alpine";
  EXPECT_EQ(kinds(alpine, {.density = 1, .wetness = 1}).size(), 2);
  // Snags weigh 0.035 and 0.2 beside spruce, which fills 0.45 of its places. The margins are three standard
  // errors, in 2,000 stems.
  EXPECT_NEAR(kinds(alpine, {.density = 1, .age = 0, .wetness = 1})["snag"], 0.035 / 0.485, 0.018);
  EXPECT_NEAR(kinds(alpine, {.density = 1, .age = 1, .wetness = 1})["snag"], 0.2 / 0.65, 0.031);
  EXPECT_GT(kinds(alpine, {.density = 1, .wetness = 0})["pine"], 0.7);
  EXPECT_GT(kinds(alpine, {.density = 1, .conifers = 0, .age = 0})["birch"], 0.7);
  EXPECT_LT(kinds(alpine, {.density = 1, .conifers = 0, .age = 1})["birch"], 0.3);
  EXPECT_EQ(kinds(alpine, {.density = 1, .conifers = 0, .shore = 1})["palm"], 0);
  EXPECT_GT(kinds("surface.look=tropical", {.density = 1, .conifers = 0, .shore = 1})["palm"], 0.25);
  EXPECT_GT(kinds("surface.look=tropical", {.density = 1, .conifers = 0, .age = 1})["emergent"], 0.02);
  // Scrub fills 0.7 of its places, beside juniper's 0.2 and some 0.02 of broad leaves.
  EXPECT_NEAR(kinds("surface.look=desert", {.density = 1, .conifers = 0})["scrub"], 0.7 / 0.92, 0.025);
}

TEST(Leaves, PassAboutTwoThirdsOfWhatTheyReflect) {
  const Scene scene = nature({"forest.leaves=#808080"});
  const Camera camera(scene.camera, FramingTarget{}, {3000, 3000});
  const PatchMeshes ground = level_patch({Vec2(0), 0.1f, camera.footprint(4)});
  Forest forest(scene.forest, {0, 1}, 500, ground, Vec2(1), {camera},
                [](const PatchPoint& /*point*/) { return Stand{.density = 1, .conifers = 0}; });
  Mesh mesh;
  forest.add_to(mesh);
  mesh.build();
  Rgb least(1);
  for (int index = 0; index < 100; ++index) {
    const Ray ray{{static_cast<float>(index) / 1000, 0.05f, 1}, -zenith};
    const std::optional<Hit> hit = mesh.intersect(ray);
    if (!hit || hit->part != Part::foliage) continue;
    const Rgb ratio =
        forest.lit(ray, *hit, 1, -hit->normal).albedo / forest.lit(ray, *hit, 1, hit->normal).albedo;
    if (ratio.y < least.y) least = ratio;
  }
  EXPECT_NEAR(luminance(least), 0.575, 0.125);
  EXPECT_LT(least.z, least.x / 2);  // It is yellower.
}

TEST(Crowns, PassTheSkysLightByBeersLaw) {
  // A broad, even layer of small leaves, a unit deep.
  constexpr int count = 400'000;
  constexpr float breadth = 4;
  constexpr float leaf_index = 0.8f;  // Their area over that of the ground.
  const float side = breadth * std::sqrt(leaf_index / count);
  std::vector<Quad> leaves;
  for (int index = 0; index < count; ++index) {
    const auto die = [&](int axis) { return static_cast<float>(uniform(hash(index, axis))); };
    const Vec3 at(breadth * die(0), breadth * die(1), die(2));
    leaves.push_back({at, at + Vec3(side, 0, 0), at + Vec3(side, side, 0), at + Vec3(0, side, 0)});
  }
  const CrownLight light(leaves, 32);
  // The lattice's slanting steps are √(1 + 4²) and √(1 + 2·8²) times as long as they are deep. Within 0.25
  // of the top, none comes in by a side.
  for (const float depth : {0.1f, 0.24f}) {
    const auto passed = [&](double secant) { return std::exp(-leaf_index / 2 * depth * secant); };
    EXPECT_NEAR(light.open_share({breadth / 2, breadth / 2, 1 - depth}),
                (passed(1) + 4 * passed(std::sqrt(17.)) + 4 * passed(std::sqrt(129.))) / 9, 0.025);
  }
  EXPECT_EQ(CrownLight({}, 16).open_share(Vec3(0)), 1);
}

TEST(Stands, KeepBackFromABleakShoreAndAreLowOnACrest) {
  const Scene scene = nature({"forest.density=1", "surface.treeline=1"});
  const Woodland woodland(scene.surface, scene.forest);
  const auto stand = [&](float above_water, float valley) {
    Site at{};
    at.above_water = above_water;
    at.valley = at.gully = valley;
    return woodland.stand_on(at, 1);
  };
  EXPECT_GT(stand(3, 2).density, 0.5);
  EXPECT_EQ(stand(3, -2).density, 0);
  EXPECT_EQ(stand(100, 2).exposure, 0);
  EXPECT_FLOAT_EQ(stand(100, -3).exposure, 1);
  EXPECT_LT(stand(100, -3).stature, stand(100, 2).stature / 2);
}

TEST(Stands, AreClippedAboveABleakShoreAndOpenInADesert) {
  const auto stand = [](const char* look, float above_water) {
    const Scene scene = nature({look, "forest.density=1", "surface.treeline=1"});
    Site at{};
    at.above_water = above_water;
    at.broad = 2;
    at.broad_slope = 0.5f;
    return Woodland(scene.surface, scene.forest).stand_on(at, 1);
  };
  EXPECT_LT(stand("surface.look=alpine", 16).stature, 0.6 * stand("surface.look=alpine", 50).stature);
  EXPECT_LT(stand("surface.look=desert", 50).density, 0.6 * stand("surface.look=alpine", 50).density);
}

TEST(Trees, AreCountedAsLowAsTheyCrouchOnACrest) {
  const auto census = [](float exposure) {
    return Forest::census(0.5f, std::array{0.f, 1.f}, Vec2(1), [=](const Vec2& at) {
      return std::pair(Vec3(at.x, at.y, 0), Stand{.density = 1, .conifers = 0, .exposure = exposure});
    });
  };
  const Stem sheltered = census(0).at(0);
  const Stem exposed = census(1).at(0);
  EXPECT_EQ(sheltered.crouch, 0);
  EXPECT_LT(exposed.height, 0.8 * sheltered.height);
  EXPECT_FLOAT_EQ(exposed.height + exposed.crouch, sheltered.height);
}

TEST(Trees, KeepAboveTheSurf) {
  // A flat that stands 1.25 m out of the sea, and one hill.
  const Terrain shore = plane(65, [](double x, double y) { return x < -0.9 ? -0.01 : y > 0.9 ? 1 : 0.005; });
  const auto on_the_flat = [&](const char* waves) {
    Scene scene = nature({"surface.look=tropical", "forest.density=1", "view.relief=0.5", waves});
    scene.surface.layers.reset();
    scene.water.coverage.reset();
    scene.water.level = 0;
    return std::ranges::count_if(ground_trees(scene, shore),
                                 [](const GroundTree& tree) { return tree.ground < 0.0051; });
  };
  EXPECT_GT(on_the_flat("water.waves=0.02"), 100);
  EXPECT_EQ(on_the_flat("water.waves=0.085"), 0);
}

TEST(Thickets, FillGulliesAndShoresButNeedSoilAndShelter) {
  const Scene scene = nature({"forest.density=0.55", "surface.treeline=0.4"});
  const Woodland woodland(scene.surface, scene.forest);
  const auto thicket = [&](float altitude, float above_water, float gully = 0, float soil = 1) {
    Site at{};
    at.altitude = altitude;
    at.above_water = above_water;
    at.gully = gully;
    at.broad_slope = 0.4f;
    return woodland.thicket_on(at, soil);
  };
  EXPECT_GT(thicket(0.2f, 200, 2), 2 * thicket(0.2f, 200, -2));
  EXPECT_GT(thicket(0.2f, 3), 2 * thicket(0.2f, 200));
  EXPECT_GT(thicket(0.42f, 200, 2), 2 * thicket(0.42f, 200, -2));  // Just above the trees.
  EXPECT_EQ(thicket(woodland.highest(), 200, 2), 0);
  EXPECT_EQ(thicket(0.2f, -1, 2), 0);
  EXPECT_EQ(thicket(0.2f, 200, 2, 0), 0);
}

TEST(Stands, KeepBelowTheTreeLine) {
  const Film film = render(nature({"forest.density=1", "surface.treeline=0.4", "image.size=128"}),
                           plane(65, [](double x, double /*y*/) { return x; }));
  const auto green_at = [&](int column) {
    double sum = 0;
    for (int row = 0; row < 128; ++row) sum += film.albedo(column, row).green;
    return sum / 128;
  };
  EXPECT_GT(green_at(15), 0.15);
  EXPECT_EQ(green_at(85), 0);
}

}  // namespace
}  // namespace scarp::test
