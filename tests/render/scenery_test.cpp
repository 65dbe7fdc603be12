// What the natural style invents: lakes, rivers, relief, trees and the looks.
#include <map>
#include <set>

#include "scarp/core/parallel.hpp"
#include "scarp/render/maths/sphere.hpp"
#include "scarp/render/shapes/topography.hpp"
#include "scarp/render/shapes/waterways.hpp"
#include "scarp/render/world/boulders.hpp"
#include "scarp/render/world/forest.hpp"
#include "scarp/tests/render/stage.hpp"

namespace scarp::test {
namespace {

/// A square kilometre from straight above, under a white sun overhead, with nothing invented but `changes`.
/// The ground is one smooth, red layer on which trees grow, and they are green.
Scene nature(std::initializer_list<std::string> changes) {
  Value settings = parse_toml(R"(
    terrain = { algorithm = "spectral", size = 65 }
    view = { kind = "mountain", base = "none", relief = 0.4, span = 1000 }
    camera = { orthographic = true, position = [0, 0, 4], look_at = [0, 0, 0], fov = 90, zoom = 4 }
    sun = { azimuth = 270, elevation = 90, irradiance = 3.141592653589793, angle = 0 }
    sky = { model = "uniform", radiance = 0 }
    surface = { detail = 0, treeline = 2, layer = [{ colour = "#ff0000", roughness = 0, trees = 1 }] }
    water = { coverage = 0, lakes = 0, rivers = 0, colour = "#0000ff", waves = 0 }
    forest = { density = 0, conifers = 1, needles = "#00ff00", leaves = "#00ff00" }
    image = { size = 64, samples = 16, bounces = 1, filter = "box", layers = "depth,albedo" }
  )");
  for (const std::string& change : changes) apply_assignment(settings, change);
  return read_scene(settings);
}

/// Two bowls, whose rims are at 1 in the west and at 0.5 in the east.
Terrain two_bowls() {
  return plane(129, [](double x, double y) {
    const double bowl = std::min(std::hypot(std::abs(x) - 0.5, y) / 0.3, 1.0);
    return (x < 0 ? 0.5 : 0) + 0.5 * bowl * bowl;
  });
}

double share_where(const Image& image, const std::function<bool(const Rgba&)>& holds) {
  return static_cast<double>(std::ranges::count_if(image.values(), holds)) /
         static_cast<double>(image.size().area());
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

TEST(Stands, HideTheGroundAsRandomCrownsDo) {
  const Scene scene = nature({"camera.zoom=4.4"});
  const Camera camera(scene.camera, FramingTarget{}, {300, 300});
  const PatchMeshes ground({{Vec2(-1), 2, camera.footprint(4), true}}, Vec2(1), 0,
                           [](const Vec2& place, const GroundPatch& /*patch*/) {
                             return PatchPoint{{place.x, place.y, 0}};
                           });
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
  EXPECT_EQ(kinds(alpine, {.density = 1, .wetness = 1}).size(), 1);
  EXPECT_GT(kinds(alpine, {.density = 1, .wetness = 0})["pine"], 0.7);
  EXPECT_GT(kinds(alpine, {.density = 1, .conifers = 0, .age = 0})["birch"], 0.7);
  EXPECT_LT(kinds(alpine, {.density = 1, .conifers = 0, .age = 1})["birch"], 0.3);
  EXPECT_EQ(kinds(alpine, {.density = 1, .conifers = 0, .shore = 1})["palm"], 0);
  EXPECT_GT(kinds("surface.look=tropical", {.density = 1, .conifers = 0, .shore = 1})["palm"], 0.45);
  EXPECT_GT(kinds("surface.look=tropical", {.density = 1, .conifers = 0, .age = 1})["emergent"], 0.02);
  EXPECT_GT(kinds("surface.look=desert", {.density = 1, .conifers = 0})["scrub"], 0.8);
}

TEST(Leaves, PassAboutTwoThirdsOfWhatTheyReflect) {
  const Scene scene = nature({"forest.leaves=#808080"});
  const Camera camera(scene.camera, FramingTarget{}, {3000, 3000});
  const PatchMeshes ground({{Vec2(0), 0.1f, camera.footprint(4), true}}, Vec2(1), 0,
                           [](const Vec2& place, const GroundPatch& /*patch*/) {
                             return PatchPoint{{place.x, place.y, 0}};
                           });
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

TEST(Crevasses, OpenOnlyInALayerThatHasThemHoweverWhiteItIs) {
  const auto blue_share = [](const std::string& keys) {
    const Scene scene = nature({"surface.layer=[{ colour = '#ffffff'" + keys + " }]", "view.relief=0.8",
                                "image.size=400", "image.samples=1"});
    return share_where(render(scene, plane(65, [](double x, double) { return x; })).albedo,
                       [](const Rgba& pixel) { return pixel.red < 0.8 * pixel.blue; });
  };
  EXPECT_EQ(blue_share(""), 0);
  EXPECT_GT(blue_share(", crevasses = 1"), 0.002);
}

TEST(Boulders, DoNotGrowFromAnOverhangOfSnow) {
  const Camera camera(nature({}).camera, FramingTarget{}, {1000, 1000});
  // Mirrored in x, so that it faces down.
  const PatchMeshes ground({{Vec2(-1), 2, camera.footprint(4), true}}, Vec2(1), 0,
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
    const PatchMeshes ground({{Vec2(west), side, camera.footprint(4), true}}, Vec2(1), 0,
                             [](const Vec2& place, const GroundPatch& /*patch*/) {
                               return PatchPoint{{place.x, place.y, 0}};
                             });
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

TEST(Layers, LieWithinTheirAltitudesAndSlopes) {
  // Level in the west, and rising at 20° in the east.
  const Terrain bend = plane(129, [](double x, double /*y*/) { return std::max(x, 0.0); });
  const auto blue_at = [&](const std::string& condition, int column) {
    const Scene scene =
        nature({"view.relief=0.364",
                "surface.layer=[{colour='#ff0000'}, {colour='#0000ff', roughness=0, " + condition + "}]"});
    const Film film = render(scene, bend);
    double sum = 0;
    for (int row = 0; row < 64; ++row) sum += film.albedo(column, row).blue;
    return sum / 64;
  };
  EXPECT_GT(blue_at("slope=[10, 30]", 48), 0.97);
  EXPECT_LT(blue_at("slope=[10, 30]", 16), 0.03);
  EXPECT_LT(blue_at("slope=[32, 90]", 48), 0.03);
  EXPECT_GT(blue_at("altitude=[0.5, 2]", 56), 0.97);
  EXPECT_LT(blue_at("altitude=[0.5, 2]", 40), 0.03);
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
  const auto reach = [](const std::string& waves) {
    const Image albedo =
        render(nature({"view.relief=0.04", "water.coverage=0.5", waves, "image.size=250", "image.samples=4"}),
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
}

TEST(Looks, TheArcticOneHasSnowAboveItsLowLineAndNoTrees) {
  Value settings = write_scene(nature({"view.relief=0.3", "image.size=100"}));
  for (const char* own : {"surface", "forest"}) settings.erase(own);
  settings.merge(parse_toml("surface = { look = 'arctic', detail = 0 }"));
  const Scene scene = read_scene(settings);
  const Film film = render(scene, plane(65, [](double x, double /*y*/) { return x; }));
  const auto snowy = [&](int column) {
    double count = 0;
    for (int row = 0; row < 100; ++row) count += film.albedo(column, row).blue > 0.6;
    return count / 100;
  };
  const int line = static_cast<int>(100 * scene.surface.snowline);
  EXPECT_EQ(snowy(2), 0);
  EXPECT_EQ(snowy(2 * line + 5), 1);
  EXPECT_LT(line, 25);
  for (int row = 0; row < 100; ++row) EXPECT_NEAR(4 - film.depth(2, row).red, 0.3 * 0.025, 1e-4);
}

TEST(InventedScenery, BelongsToNaturalAndIsThereOnRequestInVersion1) {
  const auto scene_of = [](const std::string& text) {
    return read_scene(parse_toml(
        text + "\nterrain = { algorithm = 'lewis', size = 65 }\nimage = { size = 48, samples = 2 }"));
  };
  const Scene old = scene_of("version = 1");
  EXPECT_EQ(old.surface.detail + old.forest.density + old.water.lakes + old.water.rivers, 0);
  EXPECT_EQ(old.surface.look, Look::classic);
  const Scene current = scene_of("");
  EXPECT_GT(current.surface.detail * current.forest.density * current.water.lakes * current.water.rivers, 0);
  EXPECT_EQ(scene_of("version = 1\nforest.density = 0.5").surface.look, Look::alpine);

  const std::string asked = "surface.detail = 1\nforest.density = 1\nwater = { lakes = 1, rivers = 1 }\n";
  for (const std::string style : {"clay", "hypsometric", "grey", "mask"}) {
    const std::string plain = "surface.style = '" + style + "'\n";
    EXPECT_EQ(rms_difference(render(scene_of(plain)).radiance, render(scene_of(plain + asked)).radiance), 0);
  }
}

TEST(Looks, OfOnesOwnReadBackFromTheRecipeAndAreRefusedByName) {
  const Scene scene = nature({"surface.layer.1.slope=[5, 20]", "surface.layer.1.name=loess"});
  EXPECT_EQ(read_scene(write_scene(scene)).surface, scene.surface);
  EXPECT_EQ(nature({"surface.style=clay"}).surface.style, Style::clay);
  EXPECT_TRUE(refused([] { nature({"surface.layer.1.altitude=[2000, 3000]"}); }, {"altitude", "-9 to 9"}));
  EXPECT_TRUE(refused([] { nature({"surface.layer.1.slop=3"}); }, {"slop", "slope"}));
  EXPECT_TRUE(refused([] { nature({"surface.layer=[{name='x'}]"}); }, {"surface.layer.1", "colour"}));
}

}  // namespace
}  // namespace scarp::test
