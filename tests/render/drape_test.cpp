#include <fmt/core.h>
#include <gdal.h>

#include "scarp/core/geo/geotag.hpp"
#include "scarp/core/geo/local_dataset.hpp"
#include "scarp/core/height_file.hpp"
#include "scarp/render/jobs/render_loop.hpp"
#include "scarp/render/surfaces/ramp.hpp"
#include "scarp/tests/render/stage.hpp"

namespace scarp {
namespace {

using namespace test;

class Drapes : public testing::Test {
 protected:
  /// The assignment that drapes these values, or this picture.
  std::string draped(const Terrain& values, const char* name = "values.tif") {
    write_height_file(folder / name, values);
    return "drape.file=" + (folder / name).string();
  }

  std::string draped(const Image& picture, const std::optional<Georeference>& place = {}) {
    write_image(folder / "picture.tif", picture);
    if (place) geotag(folder / "picture.tif", *place);
    return "drape.file=" + (folder / "picture.tif").string();
  }

  Scratch folder;
};

Scene figure(std::initializer_list<std::string> changes) {
  Value settings = parse_toml("terrain.algorithm = 'simplex'\nimage = { size = 96, samples = 16 }");
  for (const std::string& change : changes) apply_assignment(settings, change);
  return read_scene(settings);
}

/// 10 km of UTM zone 32, well off its central meridian, with 46° N 11° E at column 30 and row 20.
Terrain placed_hill() {
  Terrain hill = plane(101, [](double x, double y) { return 900 - 300 * (x * x + y * y); });
  hill.cell_size = CellSize{100, 100};
  // Easting and northing by Krüger's series.
  hill.georeference = Georeference{654863.5 - 3050, 5095992.1 + 2050, 100, 100, "EPSG:32632"};
  return hill;
}

/// Black, with one white spot in the middle.
Image dot(int side, int radius) {
  Image picture({side, side}, {0, 0, 0, 1});
  for (int y = side / 2 - radius; y < side / 2 + radius; ++y) {
    for (int x = side / 2 - radius; x < side / 2 + radius; ++x) picture(x, y) = {1, 1, 1, 1};
  }
  return picture;
}

void expect_dot_at(const Scene& scene, const Terrain& terrain, Point sample) {
  const RenderPlan plan = plan_once(scene, terrain);
  const Vec2 expected = plan.kind.make(plan.view, plan.world)->locate(sample)->pixel;
  const Point found = centroid(render(scene, terrain).albedo);
  EXPECT_LT(std::hypot(found.x - expected.x, found.y - expected.y), 0.5) << static_cast<int>(scene.view.kind);
}

TEST_F(Drapes, LandWithinAPixelFromAnotherCoordinateSystemInEveryView) {
  const std::string near = draped(dot(200, 2), Georeference{10.9, 46.1, 0.001, 0.001, "EPSG:4326", true});
  for (const char* view : {"view.kind=mountain", "view.kind=map", "view.kind=raking"}) {
    expect_dot_at(
        figure({near, view, "view.base=none", "view.relief=0.1", "surface.albedo=0", "image.layers=albedo"}),
        placed_hill(), {30, 20});
  }
  // On Web Mercator's sphere, 30° N 20° E is at R·λ and R·ln tan(45° + φ/2).
  const double x = 6378137 * 20 * degree;
  const double y = 6378137 * std::log(std::tan(60 * degree));
  const std::string far = draped(dot(100, 8), Georeference{x - 2e6, y + 2e6, 4e4, 4e4, "EPSG:3857"});
  for (const char* view : {"view.kind=globe", "view={kind='map', projection='mollweide'}"}) {
    expect_dot_at(figure({far, view, "surface.albedo=0", "image.layers=albedo"}),
                  sphere(72, [](double, double) { return 0; }), {39.5, 11.5});
  }
}

TEST_F(Drapes, ShowTheirBarsColourOnLevelLitGround) {
  const std::string file = draped(plane(9, [](double /*x*/, double /*y*/) { return 0.75; }));
  const Rgb expected = linear(named_ramp("viridis").colours[6]);
  for (const char* view : {"view.kind=mountain", "view.kind=map", "view={kind='map', shadows=true}",
                           "view.kind=globe", "sun.elevation=15"}) {
    const Scene scene =
        figure({file, view, "drape.range=[0, 1]", "camera.zoom=20", "image.size=4", "image.samples=256"});
    const Terrain level =
        scene.view.kind == ViewKind::globe ? sphere(16, [](double, double) { return 0; }) : level_plane();
    const Image picture = develop(render(scene, level), scene);
    EXPECT_NEAR(mean(picture, &Rgba::green), expected.y, 0.01) << view;
    EXPECT_NEAR(mean(picture, &Rgba::red), expected.x, 0.01) << view;
  }
}

TEST_F(Drapes, AverageDetailThatIsFinerThanAPixel) {
  Image checks({510, 510});
  for (int i = 0; i < 510 * 510; ++i) {
    const float shade = (i % 510 + i / 510) % 2 == 0 ? 1 : 0;
    checks.values()[i] = {shade, shade, shade, 1};
  }
  const Film film =
      render(plan_view({draped(checks), "image.samples=1", "image.layers=albedo"}), level_plane());
  EXPECT_LT(rms_difference(film.albedo, Image({64, 64}, {0.5f, 0.5f, 0.5f, 1})), 0.01);
}

ColourBar bar_of(const Scene& scene, const Terrain& terrain) {
  return plan_once(scene, terrain).world.material().bars().back();
}

TEST_F(Drapes, ColourOneBandContinuouslyDivergingOrByClass) {
  const std::string file = draped(plane(65, [](double x, double /*y*/) { return 2 + 5 * x; }), "values.npy");
  const auto ends = [&](const char* change) {
    const ColourBar bar = bar_of(figure({file, change}), level_plane());
    return std::pair(bar.low, bar.high);
  };
  EXPECT_EQ(ends("drape.ramp=magma"), std::pair(-3., 7.));
  EXPECT_EQ(ends("drape.ramp=RdBu"), std::pair(-7., 7.));
  const auto albedo = [&](std::initializer_list<std::string> changes) {
    Value settings = write_scene(plan_view(
        {file, "view.kind=map", "camera.zoom=1", "image.size=65", "image.samples=1", "image.layers=albedo"}));
    for (const std::string& change : changes) apply_assignment(settings, change);
    return render(read_scene(settings), plane(65, [](double, double) { return 0; })).albedo;
  };
  const Image classes = albedo({"drape.classes=[-3, 2, 7]", "drape.ramp=['black', 'white']"});
  EXPECT_NEAR(classes(31, 9).red, 0, 1e-4);
  EXPECT_NEAR(classes(32, 9).red, 1, 1e-4);
  EXPECT_NEAR(albedo({"drape.ramp=grey", "drape.reversed=true"})(0, 9).red, 1, 1e-3);
  EXPECT_NEAR(albedo({"drape.ramp=grey", "drape.opacity=0.5"})(64, 9).red, 0.75, 1e-3);
  const Image kinds =
      albedo({"drape.categories={ 2 = 'Two', 7 = 'Seven' }", "drape.ramp=['black', 'white']"});
  EXPECT_NEAR(kinds(32, 9).red, 0, 1e-4);
  EXPECT_NEAR(kinds(48, 9).red, 0.5, 1e-4);  // The clay.
}

TEST_F(Drapes, OfSlopeAreInDegrees) {
  Terrain ramp = plane(9, [](double x, double /*y*/) { return 4 * x; });
  ramp.cell_size = CellSize{1, 1};
  const Scene scene = figure({"drape.layer=slope", "drape.ramp=grey", "drape.range=[0, 90]", "view.kind=map",
                              "image.layers=albedo"});
  EXPECT_NEAR(render(scene, ramp).albedo(48, 48).red, srgb_to_linear(0.5f), 1e-3);
  EXPECT_EQ(bar_of(scene, ramp).unit, "°");
}

TEST_F(Drapes, OfAspectTakeALogarithmicBarFromTheirValues) {
  const Terrain facing_west = plane(9, [](double x, double /*y*/) { return x; });
  const ColourBar bar = bar_of(figure({"drape.layer=aspect", "drape.logarithmic=true"}), facing_west);
  EXPECT_EQ(bar.low, 100);
  EXPECT_EQ(bar.high, 1000);
}

TEST_F(Drapes, ThatLieElsewhereAreRefusedWithTheCause) {
  const Scene scene = figure({draped(dot(8, 1), Georeference{-70, -30, 0.1, 0.1, "EPSG:4326", true})});
  EXPECT_TRUE(refused([&] { render(scene, placed_hill()); }, {"picture.tif", "overlaps"}));
  EXPECT_TRUE(refused([&] { render(scene, level_plane()); }, {"picture.tif", "the terrain has none"}));
  EXPECT_TRUE(refused([] { figure({"drape.file=missing.tif"}); }, {"missing.tif"}));
  EXPECT_TRUE(refused([] { figure({"drape.layer=slop"}); }, {"Did you mean 'slope'?"}));
}

TEST_F(Drapes, KeepTheirTilesApartWhenTheFileChanges) {
  const Scene scene = plan_view({draped(dot(8, 1))});
  render(scene, {.checkpoint = folder / "tiles"});
  draped(dot(8, 3));
  EXPECT_EQ(render(scene, {.checkpoint = folder / "tiles"}).radiance, render(scene).radiance);
}

TEST(Maps, WriteAGeotiffOnTheTerrainsOwnGrid) {
  const Scratch folder;
  const Scene scene = figure({"view.kind=map", "image.size=202"});
  const Terrain hill = placed_hill();
  save(render(scene, hill), scene, folder / "map.tif");
  const LocalDataset map(folder / "map.tif", GeoData::raster);
  std::array<double, 6> affine{};
  GDALGetGeoTransform(map.get(), affine.data());
  EXPECT_EQ(affine, (std::array{hill.georeference->west, 50., 0., hill.georeference->north, 0., -50.}));
  EXPECT_NE(std::string(GDALGetProjectionRef(map.get())).find("UTM zone 32N"), std::string::npos);
  EXPECT_NE(read_description(folder / "map.tif").find("[provenance]"), std::string::npos);
}

TEST(Maps, CastAShadowOfHeightOverTangent) {
  const Terrain step = plane(257, [](double x, double /*y*/) { return x <= -0.5 ? 1 : 0; });
  const Image map = render(plan_view({"view.kind=map", "view.shadows=true", "camera.zoom=1",
                                      "sun.elevation=30", "image.bounces=1"}),
                           step)
                        .radiance;
  EXPECT_NEAR(map(2, 32).green, 0.5, 1e-3);
  EXPECT_NEAR(2 * (1 - mean(map) / 0.5), 0.4 / std::tan(30 * degree), 0.01);
}

TEST(Maps, KeepTheirShadowsAsDeepUnderALowSun) {
  const Terrain step = plane(65, [](double x, double /*y*/) { return x <= -0.5 ? 1 : 0; });
  for (const char* sun : {"sun.elevation=3", "sun.elevation=6"}) {
    const Scene scene = figure({"view.kind=map", "view.shadows=true", "view.relief=0.1", "sun.azimuth=270",
                                sun, "surface.style=clay", "image.size=32"});
    const Image map = render(scene, step).radiance;
    EXPECT_NEAR(map(18, 16).green / map(3, 16).green, 0.3 / 1.3, 0.02) << sun;
  }
}

TEST(CameraPlaces, PutTheEyeAboveTheGroundAndTheAimInTheMiddle) {
  const Terrain hill = placed_hill();
  const Scene scene = figure({"camera.from={lon=11, lat=46}", "camera.height=500", "camera.aim=summit",
                              "image.size=9", "camera.fov=1", "image.layers=depth"});
  const Film film = render(scene, hill);
  // The scene's unit is 5 km, and z is 0 at the corners' 300 m.
  const Vec3 eye(-0.4f, 0.6f, (900 - 300 * 0.52f + 500 - 300) / 5000);
  const Vec3 summit(0, 0, 600.f / 5000);
  EXPECT_LT((to_vec3(film.camera->position) - eye).length(), 1e-4);
  EXPECT_NEAR(film.depth(4, 4).red, (eye - summit).length(), 0.002);
  Value recipe = recipe_of(film, scene);
  recipe.set("terrain", scene.terrain.resolved());  // In place of the digest of these heights.
  const Scene recorded = read_scene(recipe);
  EXPECT_LT((to_vec3(*recorded.camera.position) - eye).length(), 1e-4);
  EXPECT_LT((to_vec3(recorded.camera.used->look_at) - summit).length(), 1e-4);
  EXPECT_TRUE(
      refused([&] { render(figure({"camera.position=[0, 0, 0.05]"}), hill); }, {"underground", "900 m"}));
  EXPECT_TRUE(
      refused([&] { render(figure({"camera.aim=[0, 0]"}), hill); }, {"camera.aim", "off the terrain"}));
}

TEST(CameraPlaces, TurnAGlobeToItsSummit) {
  const Terrain planet = sphere(
      72, [](double lat, double lon) { return -std::hypot(lat - 32.5 * degree, lon + 62.5 * degree); });
  const Value found = render(figure({"view.kind=globe", "camera.aim=summit", "image.size=8"}), planet).found;
  EXPECT_EQ(*found.find("view.latitude"), Value(32.5));
  EXPECT_EQ(*found.find("view.longitude"), Value(-62.5));
}

TEST(Monochrome, IsGreyWithPaleWater) {
  const Scene scene =
      figure({"image.monochrome=true", "surface.style=clay", "water.level=1.2", "camera.zoom=4"});
  const Image picture = develop(render(scene, plane(9, [](double x, double /*y*/) { return x; })), scene);
  EXPECT_EQ(mean(picture, &Rgba::red), mean(picture, &Rgba::blue));
  constexpr double middle_grey = 0.18;
  EXPECT_GT(mean(picture), 1.5 * middle_grey);
}

}  // namespace
}  // namespace scarp
