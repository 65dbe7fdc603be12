// The natural style's looks and their layers.
#include "scarp/render/surfaces/snowfield.hpp"
#include "scarp/tests/render/stage.hpp"

namespace scarp::test {
namespace {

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

TEST(Snow, HoldsAndGathersDirtInACouloirAndNotOnARib) {
  const Site couloir{.gully = 2.5f};
  const Site rib{.gully = -1};
  EXPECT_GT(couloir_hold(couloir), 0);
  EXPECT_EQ(couloir_hold(rib), 0);
  const Footfall ground{Vec3(0), zenith, zenith, 1};
  EXPECT_LT(luminance(snow_marks(couloir, ground, 1, 0).tone),
            0.85 * luminance(snow_marks(rib, ground, 1, 0).tone));
  EXPECT_EQ(snow_marks(couloir, ground, 0, 0).tone, Rgb(1));
}

TEST(Snow, DarkensItsOwnEdgeAndTheGroundBesideItAndNothingFarFromIt) {
  EXPECT_LT(luminance(thaw_tone({}, 0, 1, 0)), 0.95);
  EXPECT_LT(luminance(thaw_tone({}, -0.5f, 0, 1)), 0.8);
  EXPECT_EQ(thaw_tone({}, 5, 1, 0), Rgb(1));
  EXPECT_EQ(thaw_tone({}, -5, 0, 1), Rgb(1));
  EXPECT_LT(luminance(thaw_tone({}, -0.5f, 0, 0)), 0.8);  // Rock.
  EXPECT_EQ(thaw_tone({}, -2, 0, 0), Rgb(1));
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

TEST(Looks, TheArcticOneHasSnowAboveItsLowLineAndNoTrees) {
  Value settings = write_scene(nature({"view.relief=0.3", "image.size=100"}));
  for (const char* own : {"surface", "forest"}) settings.erase(own);
  settings.merge(parse_toml("surface = { look = 'arctic', detail = 0 }"));
  const Scene scene = read_scene(settings);
  const Film film = render(scene, plane(65, [](double x, double /*y*/) { return x; }));
  const auto snowy = [&](int column) {
    double count = 0;
    // Firn reflects just over half.
    for (int row = 0; row < 100; ++row) count += film.albedo(column, row).blue > 0.5;
    return count / 100;
  };
  const int line = static_cast<int>(100 * scene.surface.snowline);
  EXPECT_LT(snowy(2), 0.05);  // A few drifts last.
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

TEST(Landscapes, ArePrintedThroughTheSharperFilterUnlessAnotherIsChosen) {
  const auto filter = [](const std::string& keys, Quality quality) {
    return read_scene(parse_toml("terrain.algorithm = 'lewis'\nview.base = 'landscape'\n" + keys), quality)
        .image.filter;
  };
  EXPECT_EQ(filter("", Quality::print), PixelFilter::box);
  EXPECT_EQ(filter("", Quality::standard), PixelFilter::tent);
  EXPECT_EQ(filter("image.filter = 'tent'", Quality::print), PixelFilter::tent);
  EXPECT_EQ(filter("surface.style = 'clay'", Quality::print), PixelFilter::tent);
}

TEST(Globes, TakeTheSharperFilterWhenTheyAreNatural) {
  const auto filter = [](const std::string& keys) {
    return read_scene(parse_toml("terrain.algorithm = 'faults'\n" + keys), Quality::standard).image.filter;
  };
  EXPECT_EQ(filter(""), PixelFilter::box);
  EXPECT_EQ(filter("surface.style = 'clay'"), PixelFilter::tent);
}

TEST(Landscapes, ThatWereStoredKeepTheirLowerSun) {
  const auto elevation = [](const std::string& keys) {
    return read_scene(parse_toml("terrain.algorithm = 'lewis'\nview.base = 'landscape'\n" + keys))
        .sun.elevation;
  };
  EXPECT_EQ(elevation("version = 3"), 27);
  for (const char* keys : {"version = 1", "version = 2", "version = 3\nsurface.style = 'clay'"})
    EXPECT_EQ(elevation(keys), 19) << keys;
  EXPECT_EQ(elevation("version = 2\nsun.elevation = 5"), 5);
}

TEST(Layers, AnAnimatedKeyOfOneIsNotedWhereItDoesNothing) {
  const Value settings = parse_toml(R"(
    terrain.algorithm = "lewis"
    surface = { style = "clay", layer = [{ colour = "#ff0000" }] }
    animate = { "surface.layer.1.roughness" = [0, 0.5] })");
  EXPECT_TRUE(std::ranges::any_of(idle_keys(settings, read_scene(settings)), [](const std::string& note) {
    return note.starts_with("surface.layer.1.roughness does nothing here");
  }));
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
