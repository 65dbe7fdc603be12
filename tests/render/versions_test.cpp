// What the defaults are, what earlier versions keep, and the notes for keys that do nothing.
#include "scarp/core/height_file.hpp"
#include "scarp/render/jobs/ground.hpp"
#include "scarp/render/jobs/render_loop.hpp"
#include "scarp/tests/render/stage.hpp"

namespace scarp {
namespace {

using namespace test;

class Versions : public testing::Test {
 protected:
  /// A scene of a file that holds `terrain`, at a small size.
  Scene of_file(int version, const Terrain& terrain, std::initializer_list<std::string> changes = {}) {
    write_height_file(folder_ / "ground.tif", terrain);
    Value settings = source_settings(folder_ / "ground.tif");
    settings.set("version", version);
    settings.set("image.samples", 1);
    for (const std::string& change : changes) apply_assignment(settings, change);
    return read_scene(settings, Quality::draft);
  }

  static Value recorded(Scene scene, const Terrain& terrain) {
    scene.image.size = {16, 16};
    return recipe_of(render(scene, terrain), scene);
  }

  static double number(const Value& settings, const char* key) { return *settings.find(key)->as<double>(); }

 private:
  Scratch folder_;
};

/// High in the south, so that the usual camera would face a wall.
Terrain north_slope() {
  return plane(17, [](double /*x*/, double y) { return 500 - 400 * y; });
}

TEST_F(Versions, AFileIsHypsometricFromVersion2UnlessAKeyAsksOtherwise) {
  const Terrain slope = north_slope();
  EXPECT_EQ(of_file(1, slope).surface.style, Style::natural);
  EXPECT_EQ(of_file(2, slope).surface.style, Style::hypsometric);
  EXPECT_EQ(of_file(2, slope, {"surface.snowline=0.5"}).surface.style, Style::natural);
  EXPECT_EQ(of_file(2, slope, {"surface.albedo=0.5"}).surface.style, Style::clay);
  EXPECT_EQ(of_file(2, slope, {"surface.albedo=0.5", "surface.ramp=dusk"}).surface.style, Style::hypsometric);
  EXPECT_EQ(read_scene(source_settings("lewis")).surface.style, Style::natural);
}

TEST_F(Versions, ASceneWithNoneHasTodaysDefaults) {
  Value settings = write_scene(of_file(format_version, north_slope()));
  const Value bare = Value::Table{{"terrain", *settings.find("terrain")}};
  EXPECT_EQ(read_scene(bare).surface.style, Style::hypsometric);
  EXPECT_EQ(*write_scene(read_scene(bare)).find("version"), Value(format_version));
}

TEST_F(Versions, TheNumberChangesNothingInASceneThatSpellsOutEveryKey) {
  const Terrain island =
      plane(33, [](double x, double y) { return 500 * std::cos(2 * x) * std::cos(2 * y); });
  std::vector<Grid<float>> first_heights;
  for (int stored = 1; stored <= format_version; ++stored) {
    for (const char* change :
         {"view.kind=map", "view.base=landscape", "surface.style=natural", "terrain.sea-level=50"}) {
      const Scene scene = of_file(stored, island, {"terrain.filters=erosion", "water.level=200", change});
      const Grid<float> heights = scene.terrain.generate().heights;
      if (std::ssize(first_heights) < stored) first_heights.push_back(heights);
      const Value spelt = recorded(scene, island);
      for (int version = 1; version <= format_version; ++version) {
        Value renumbered = spelt;
        renumbered.set("terrain", scene.terrain.resolved());
        Value current = write_scene(read_scene(renumbered));
        renumbered.set("version", version);
        EXPECT_EQ(write_scene(read_scene(renumbered)), current)
            << stored << " as " << version << ", " << change;
        EXPECT_EQ(read_scene(renumbered).terrain.generate().heights, heights);
      }
    }
  }
  // In version 1 the water was only drawn, and erosion did not keep its coast.
  EXPECT_EQ(first_heights[0], of_file(3, island, {"terrain.filters=erosion"}).terrain.generate().heights);
  EXPECT_NE(first_heights[0], first_heights[1]);
  EXPECT_EQ(first_heights[1], first_heights[2]);
}

TEST(Upgrade, PutsValuesInThePlaceOfRetiredKeys) {
  const auto scene_of = [](const std::string& keys) {
    return read_scene(parse_toml("terrain.algorithm = 'simplex'\n" + keys));
  };
  const std::string retired = "image.dusk = false\nview.outskirts = false\n";
  EXPECT_EQ(write_scene(scene_of("version = 2\n" + retired)), write_scene(scene_of("")));
  EXPECT_TRUE(refused([&] { scene_of(retired); }, {"dusk", "outskirts"}));
  // Version 1 had cloud only on a globe, and there its relief showed on the limb.
  EXPECT_EQ(scene_of("version = 1\nclouds.coverage = 0.5").clouds.coverage, 0);
  const Scene globe = scene_of("version = 1\nclouds.coverage = 0.5\nview.kind = 'globe'");
  EXPECT_EQ(globe.clouds.coverage, 0.5);
  EXPECT_EQ(globe.view.relief, 0.055);
  EXPECT_TRUE(refused([&] { scene_of("version = 1\nsurface = 3"); }, {"surface"}));
}

TEST_F(Versions, TheCameraLooksUpTheSlopeOfAFileAndTheSunTurnsWithIt) {
  const Terrain slope = north_slope();
  const Value old = recorded(of_file(1, slope, {"surface.style=hypsometric"}), slope);
  const Value now = recorded(of_file(2, slope), slope);
  EXPECT_EQ(number(old, "camera.azimuth"), 155);
  EXPECT_GT(std::cos(number(now, "camera.azimuth") * degree), 0.9);
  const auto offset = [](const Value& scene) {
    return number(scene, "sun.azimuth") - number(scene, "camera.azimuth");
  };
  EXPECT_NEAR(std::remainder(offset(now) - offset(old), 360), 0, 1e-9);
  EXPECT_EQ(number(recorded(of_file(2, slope, {"camera.azimuth=155"}), slope), "camera.azimuth"), 155);
  Scene changed = of_file(2, slope);
  changed.camera.azimuth = 100;
  EXPECT_EQ(number(recorded(changed, slope), "camera.azimuth"), 100);
}

TEST_F(Versions, APlacedFileHasSnowByItsHeightAndLatitude) {
  const auto snow_metres = [&](double latitude, double top) {
    Terrain hill = plane(17, [&](double x, double /*y*/) { return top * (x + 1) / 2; });
    hill.cell_size = CellSize{900, 900};
    hill.georeference = Georeference{0, latitude, 0.01, 0.01, "EPSG:4326", true};
    return top *
           number(recorded(of_file(2, north_slope(), {"surface.style=natural"}), hill), "surface.snowline");
  };
  EXPECT_EQ(snow_metres(38.7, 220), 2 * 220);     // Lisbon has none.
  EXPECT_NEAR(snow_metres(46, 4800), 2950, 250);  // The Alps.
  EXPECT_NEAR(snow_metres(-3, 5900), 4950, 250);  // Kilimanjaro.
}

TEST_F(Versions, ALevelStretchAtZeroIsSeaButASlopeThroughZeroIsNot) {
  Terrain coast = plane(33, [](double x, double /*y*/) { return std::max(100 * x, 0.0); });
  Terrain basin = plane(33, [](double x, double /*y*/) { return 100 * x; });
  EXPECT_EQ(scene_sea_level(of_file(2, coast), coast), 0);
  EXPECT_FALSE(scene_sea_level(of_file(1, coast), coast));
  EXPECT_FALSE(scene_sea_level(of_file(2, basin), basin));
  Terrain terraces = plane(33, [](double x, double /*y*/) { return std::round(4 * x); });
  EXPECT_FALSE(scene_sea_level(of_file(2, terraces), terraces));
  const Image map = render(of_file(2, coast, {"view.kind=map", "image.size=33"}), coast).radiance;
  EXPECT_GT(map(4, 16).blue, 1.4 * map(4, 16).red);
  const Image block = render(plan_view({"water.level=0", "sun.elevation=50"}), coast).radiance;
  EXPECT_GT(block(8, 32).blue, 3 * block(8, 32).red);
}

TEST_F(Versions, TheSeaFloorIsShadedAndItsDepthCanBeReadFromTheBar) {
  const Terrain trench = plane(33, [](double x, double /*y*/) { return 1000 * std::abs(x) - 600; });
  const auto map = [&](int version, const char* shading) {
    return of_file(version, trench,
                   {"view.kind=map", "surface.style=hypsometric", "water.level=0", "image.size=33", shading});
  };
  const Image old = render(map(1, "view.shading=1"), trench).radiance;
  const Image now = render(map(2, "view.shading=1"), trench).radiance;
  EXPECT_NEAR(old(12, 16).blue, old(20, 16).blue, 1e-4);
  EXPECT_LT(now(12, 16).blue, 0.9 * now(20, 16).blue);  // The sun is in the north-west.
  const Scene flat = map(2, "view.shading=0");
  const ColourBar bar = *plan_once(flat, trench).world.material().height_bar();
  EXPECT_EQ(bar.low, -600);
  EXPECT_EQ(bar.high, 400);
  const Colour quarter = bar.colours[(bar.colours.size() - 1) / 4];  // At -350, as column 20 is.
  EXPECT_NEAR(render(flat, trench).radiance(20, 16).red, linear(quarter).x, 0.005);
}

TEST_F(Versions, AMapTakesTheShapeOfItsTerrain) {
  const Terrain wide{Grid<float>({90, 30})};
  const auto shape = [](const Scene& scene) {
    return 1.0 * picture_size(scene).width / picture_size(scene).height;
  };
  EXPECT_EQ(shape(of_file(1, wide, {"view.kind=map"})), 1);
  EXPECT_NEAR(shape(of_file(2, wide, {"view.kind=map"})), 3, 0.01);
  EXPECT_EQ(picture_size(of_file(2, wide, {"view.kind=map", "image.size=3in"})), (Size{900, 300}));
}

/// An island of data in the middle of a raster of holes.
Terrain clipped() {
  return plane(65, [](double x, double y) { return std::hypot(x, y) < 0.4 ? 10 + x : NAN; });
}

TEST_F(Versions, SceneryMeetsTheOutlineOfAClippedFile) {
  const auto cover = [&](int version) {
    return mean(render(of_file(version, clipped(),
                               {"view.base=landscape", "camera.elevation=90", "image.size=24",
                                "image.background=transparent"}))
                    .radiance,
                &Rgba::alpha);
  };
  EXPECT_EQ(cover(format_version), 1);
}

TEST(ClippedBlock, CastsTheShadowOfItsOutline) {
  const Image picture = render(plan_view({"view.base=block"}), clipped()).radiance;
  EXPECT_GT(picture(46, 32).alpha, 0.1);  // Beside the rim.
  EXPECT_EQ(picture(56, 8).alpha, 0);     // Inside the raster's rectangle, but far from any ground.
}

std::vector<std::string> notes_of(const Value& settings) { return idle_keys(settings, read_scene(settings)); }

TEST(IdleKeys, AreNamedWithTheirLineAndTheReason) {
  const auto notes = [](const std::string& keys) {
    return notes_of(parse_toml("terrain.algorithm = 'simplex'\n" + keys, {.source = "s.toml"}));
  };
  EXPECT_EQ(notes("clouds.coverage = 0.5\nview.kind = 'map'"),
            std::vector<std::string>{"s.toml:2: clouds.coverage does nothing here: it is for view.kind = "
                                     "mountain or globe, and this is map."});
  for (const char* idle :
       {"view.latitude = 0", "surface.ramp = 'dusk'", "view.shadows = true", "wireframe.cells = 8",
        "sky.radiance = 1", "drape.opacity = 0.5", "camera.height = 2", "animate.'view.longitude' = [0, 9]",
        "view.kind = 'map'\ncamera.fov = 9", "surface.style = 'mask'\nsun.azimuth = 9"}) {
    EXPECT_EQ(notes(idle).size(), 1) << idle;
  }
  for (const char* active : {"view.kind = 'globe'\nclouds.coverage = 0.5\nview.latitude = 9",
                             "surface.snowline = 1", "view = { kind = 'map', shadows = true }\nsun.angle = 3",
                             "camera.from = 'summit'\ncamera.height = 2"}) {
    EXPECT_EQ(notes(active), std::vector<std::string>()) << active;
  }
}

TEST(IdleKeys, AreNotSoughtInARecipeButInItsFlags) {
  Value recipe =
      parse_toml(to_toml(write_scene(read_scene(source_settings("simplex")))), {.source = "recipe"});
  EXPECT_EQ(notes_of(recipe), std::vector<std::string>());
  apply_assignment(recipe, "ice.coverage=0.5");
  EXPECT_EQ(notes_of(recipe).size(), 1);
}

}  // namespace
}  // namespace scarp
