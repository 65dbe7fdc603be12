#include <tbb/task_arena.h>

#include "scarp/core/files.hpp"
#include "scarp/core/parallel.hpp"
#include "scarp/core/provenance.hpp"
#include "scarp/render/surfaces/ramp.hpp"
#include "scarp/tests/render/stage.hpp"

namespace scarp {
namespace {

using namespace test;
namespace fs = std::filesystem;

Scene scene_from(std::string_view text, Quality quality = Quality::standard) {
  return read_scene(parse_toml(text, {.source = "s.toml"}), quality);
}

Scene natural_scene(const std::string& more = "") {
  return scene_from("terrain = { algorithm = 'simplex', size = 64 }\n" + more +
                    "\n[image]\nsize = '70x50'\nsamples = 4\nlayers = ['depth']");
}

TEST(Scene, ReadsBackFromItsRecipeAtAnyQuality) {
  for (const char* view : {"mountain", "wireframe", "globe", "map"}) {
    const Value written = write_scene(scene_from(
        std::string("terrain.algorithm = 'simplex'\nsurface.ramp = ['#123', 'white']\nview.kind = '") + view +
            "'",
        Quality::draft));
    EXPECT_EQ(to_toml(write_scene(scene_from(to_toml(written), Quality::print))), to_toml(written));
  }
}

TEST(Scene, RoundsPrintedSizesToTheNearestPixel) {
  const auto pixels = [](const std::string& size) {
    return picture_size(
        scene_from("terrain.algorithm = 'square'\nimage = { dpi = 300, size = '" + size + "' }"));
  };
  EXPECT_EQ(pixels("85x60mm"), (Size{1004, 709}));
  EXPECT_EQ(pixels("8.5 cm × 6 cm"), (Size{1004, 709}));
  EXPECT_EQ(pixels("3.5x2in"), (Size{1050, 600}));
  EXPECT_TRUE(refused([&] { pixels("900x900in"); }, {"s.toml:2", "270000x270000 pixels"}));
  EXPECT_TRUE(refused([&] { pixels("85x60furlongs"); }, {"85x60mm"}));
}

TEST(Scene, NamesEachMistakeWithItsLine) {
  EXPECT_TRUE(refused(
      [] { natural_scene("sun.elevaton = 9\nview.projection = 'molweide'\ncamra.fov = 3"); },
      {"s.toml:2: unknown sun key 'elevaton'. Did you mean 'elevation'?",
       "s.toml:3:", "Did you mean 'mollweide'?", "s.toml:4: unknown key 'camra'. Did you mean 'camera'?"}));
  EXPECT_TRUE(refused([] { natural_scene("view.projection = '+proj=nonsense'"); }, {"s.toml:2", "PROJ"}));
  EXPECT_TRUE(
      refused([] { natural_scene("water = { level = 1, coverage = 0.2 }"); }, {"s.toml:2", "give one"}));
  EXPECT_TRUE(
      refused([] { scene_from("[terain]\nalgorithm = 'square'"); }, {"s.toml:1", "Did you mean 'terrain'?"}));
}

TEST(Scene, OfAVersionAloneAsksForItsTerrain) {
  EXPECT_TRUE(refused([] { read_scene(parse_toml("version = 2")); }, {"needs a [terrain] table"}));
}

TEST(Ramps, RiseInLightnessForEveryKindOfEye) {
  // The luminance that is left with no long-wave, and no middle-wave, cones (Viénot, Brettel and Mollon,
  // 1999).
  const std::array eyes = {Rgb(0.2126f, 0.7152f, 0.0722f), Rgb(0.105f, 0.823f, 0.072f),
                           Rgb(0.270f, 0.658f, 0.072f)};
  for (const std::string& name : ramp_codec().allowed.names) {
    // A diverging or cyclic ramp turns in the middle, and each half keeps its order.
    const bool turns = is_diverging(named_ramp(name)) || name == "twilight";
    if (name == "oleron") continue;  // It starts again at the shore.
    const RampTable ramp(named_ramp(name));
    for (const Rgb& eye : eyes) {
      for (int step = 0; step < 64; ++step) {
        if (name == "roma" && std::abs(2 * step - 63) < 4) continue;  // Its top is nearly level.
        const bool rises = !turns || (step < 32) == (name != "twilight");
        EXPECT_EQ(eye.dot(ramp((step + 1) / 64.f)) > eye.dot(ramp(step / 64.f)), rises) << name;
      }
    }
  }
}

TEST(Film, IsTheSameOnOneThreadAndTwo) {
  for (const char* view : {"", "view.base = 'landscape'", "view.kind = 'globe'",
                           "view = { kind = 'map', projection = 'robinson' }"}) {
    const auto on_threads = [&](int threads) {
      const ThreadLimit limit(threads);
      return render(natural_scene(view)).radiance;
    };
    EXPECT_TRUE(on_threads(1) == on_threads(2)) << view;
  }
}

TEST(Film, IsTheSameOnFarMoreThreadsThanCores) {
  const Scene scene = natural_scene("view.base = 'landscape'");
  Image many;
  {
    const ThreadLimit limit(64);
    tbb::task_arena(64).execute([&] { many = render(scene).radiance; });
  }
  const ThreadLimit one(1);
  EXPECT_EQ(many, render(scene).radiance);
}

TEST(Film, MeetsAStatedNoiseLevel) {
  const auto picture = [](const std::string& splitting, const char* seed) {
    return render(plan_view({"sun.elevation=25", "sky.radiance=0.3", "image.size=32", "image.samples=2048",
                             splitting, seed}))
        .radiance;
  };
  const Image truth = picture("image.samples=1024", "image.seed=1");
  for (const double noise : {0.01, 0.003}) {
    const double error =
        rms_difference(picture("image.noise=" + std::to_string(noise), "image.seed=2"), truth);
    EXPECT_LT(error, noise);
    EXPECT_GT(error, noise / 4);  // It stopped, rather than running to the limit.
  }
}

TEST(Film, ResumesToTheSamePixelsAfterBeingStopped) {
  const Scratch folder;
  const Scene scene = natural_scene();
  const Terrain terrain = scene.terrain.generate();
  const auto stop_halfway = [](std::string_view task, double done) {
    if (task == "rendering" && done > 0.5) fail("stopped");
  };
  EXPECT_THROW(render(scene, terrain, {stop_halfway, folder.path()}), Error);
  const fs::path saved = fs::directory_iterator(folder.path())->path();
  fs::resize_file(saved, fs::file_size(saved) - 100);  // As if killed in the middle of a tile.

  int steps = 0;
  const auto count = [&](std::string_view task, double /*done*/) { steps += task == "rendering" ? 1 : 0; };
  const Film resumed = render(scene, terrain, {count, folder.path()});
  const Film whole = render(scene, terrain);
  EXPECT_TRUE(resumed.radiance == whole.radiance && resumed.depth == whole.depth);
  EXPECT_LE(steps, 11);  // Of 20 tiles.

  const Scene other = natural_scene("sun.azimuth = 10");
  EXPECT_TRUE(render(other, terrain, {.checkpoint = folder.path()}).radiance ==
              render(other, terrain).radiance);
}

TEST(Film, TellsEachStageOfTheWorldsBuildOnceBeforeItsFirstRay) {
  std::vector<double> built;
  render(natural_scene(), {.progress = [&](std::string_view task, double done) {
           if (task == "building the world") built.push_back(done);
           if (task == "rendering") {
             ASSERT_EQ(built.back(), 1);
           }
         }});
  EXPECT_EQ(built.front(), 0);
  EXPECT_GT(built.size(), 4);
  EXPECT_EQ(std::ranges::adjacent_find(built, std::greater_equal()), built.end());
}

TEST(Delivery, AssemblesAPosterFromItsShards) {
  const Scratch folder;
  const Scene scene = natural_scene();
  for (const int shard : {1, 3}) render_to_file(scene, folder / "a/poster.png", {.shard = {shard, 3}});
  EXPECT_FALSE(fs::exists(folder / "a/poster.png"));
  render_to_file(scene, folder / "a/poster.png");
  render_to_file(scene, folder / "b/poster.png");
  EXPECT_EQ(read_file(folder / "a/poster.png"), read_file(folder / "b/poster.png"));
  EXPECT_FALSE(fs::exists(folder / "a/poster.png.parts"));
  EXPECT_TRUE(fs::exists(folder / "a/poster.depth.exr"));
}

TEST(Delivery, TurnsAGlobeOnceOverItsFrames) {
  const Scratch folder;
  Scene scene = natural_scene("view.kind = 'globe'");
  scene.image.frames = 4;
  render_to_file(scene, folder / "spin.exr", {.shard = {2, 2}});
  EXPECT_FALSE(fs::exists(folder / "spin-001.exr"));
  const auto made_first = fs::last_write_time(folder / "spin-002.exr");
  EXPECT_EQ(render_to_file(scene, folder / "spin.exr").size(), 4u);
  EXPECT_TRUE(fs::last_write_time(folder / "spin-002.exr") == made_first);
  render_to_file(natural_scene("view = { kind = 'globe', longitude = -180 }"), folder / "back.exr");
  EXPECT_TRUE(read_image(folder / "spin-003.exr") == read_image(folder / "back.exr"));

  render_to_file(scene, folder / "spin.gif");
  EXPECT_TRUE(read_file(folder / "spin.gif").starts_with("GIF89a"));
  render_to_file(read_scene(read_provenance(folder / "spin.gif").scene), folder / "again.gif");
  EXPECT_TRUE(read_file(folder / "again.gif") == read_file(folder / "spin.gif"));
  EXPECT_FALSE(fs::exists(folder / "spin.gif.parts"));
}

TEST(Delivery, GivesTransparentEdgesThatCompositeOnAnyColour) {
  const Scratch folder;
  for (const char* view : {"view.kind = 'mountain'", "view.kind = 'globe'"}) {
    Scene scene = natural_scene(view);
    scene.image.bits = 16;
    scene.image.background.kind = Background::Kind::transparent;
    const Film film = render(scene);
    save(film, scene, folder / "clear.png");
    const Image clear = read_image(folder / "clear.png");
    for (const std::uint32_t behind : {0x000000, 0xffffff}) {
      scene.image.background = {Background::Kind::colour, rgb(behind)};
      const Image opaque = develop(film, scene);
      for (std::size_t i = 0; i < clear.size().area(); ++i) {
        const Rgba& pixel = clear.values()[i];
        ASSERT_NEAR(pixel.blue + (behind == 0 ? 0 : 1 - pixel.alpha), opaque.values()[i].blue, 1e-3) << view;
      }
    }
  }
}

TEST(Delivery, RecordsTheRecipeOfTheHeightsThatWereDrawn) {
  const Scratch folder;
  const Scene scene = plan_view({"image.size=4", "image.samples=1"});
  const auto recorded = [&](const Film& film, const Scene& saved_with) {
    save(film, saved_with, folder / "picture.png");
    return read_provenance(folder / "picture.png").scene;
  };
  Terrain terrain = scene.terrain.generate();
  EXPECT_EQ(read_scene(recorded(render(scene, terrain), scene)).terrain.resolved(), scene.terrain.resolved());
  EXPECT_EQ(*recorded(render(scene), plan_view({"terrain.seed=2"})).find("terrain.seed"), Value(1));

  terrain.heights(3, 4) += 1;
  const Value recipe = recorded(render(scene, terrain), scene);
  const std::span heights = terrain.heights.values();
  const std::string sum = digest({reinterpret_cast<const char*>(heights.data()), heights.size_bytes()});
  EXPECT_EQ(*recipe.find("terrain"), Value(Value::Table{{"array", "65x65 " + sum}, {"domain", "plane"}}));
  EXPECT_TRUE(refused([&] { read_scene(recipe); }, {sum, "terrain.file"}));
}

TEST(Delivery, KeepsLinearRadianceInExr) {
  const Scratch folder;
  const Scene scene =
      plan_view({"sun.irradiance=100", "image.tone=filmic", "image.exposure=3", "image.layers=depth,albedo"});
  save(render(scene, level_plane()), scene, folder / "plane.exr");
  EXPECT_NEAR(mean(read_image(folder / "plane.exr")), 50 / std::numbers::pi, 1e-3);
  EXPECT_NEAR(mean(read_image(folder / "plane.depth.exr")), 4, 1e-4);
  EXPECT_NEAR(mean(read_image(folder / "plane.albedo.exr")), 0.5, 1e-5);
}

TEST(NoiseTexture, IsMetInTheShownPictureAndFewSamplesLeaveNoNegativeLight) {
  const auto shown = [](const char* splitting, const char* seed) {
    const Scene scene = plan_view(
        {splitting, seed, "sun.elevation=25", "sky.radiance=0.2", "image.samples=4096", "image.filter=tent"});
    return develop(render(scene), scene);
  };
  for (const auto& [splitting, levels] :
       {std::pair("image.grain=4", 4.), std::pair("image.grain=1.5", 1.5)}) {
    std::array pair = {shown(splitting, "image.seed=1"), shown(splitting, "image.seed=2")};
    for (Image& image : pair) {
      for (Rgba& pixel : image.values()) pixel.green = 255 * linear_to_srgb(pixel.green);
    }
    const double noise = rms_difference(pair[0], pair[1]) / std::sqrt(2);
    EXPECT_LT(noise, 1.1 * levels);
    EXPECT_GT(noise, levels / 2);  // It stopped, rather than running to the limit.
  }
  const Image rough = render(plan_view({"sun.irradiance=0", "sky.radiance=1", "image.samples=1",
                                        "view.relief=1", "surface.albedo=0.05"}))
                          .radiance;
  EXPECT_EQ(std::ranges::min(rough.values(), {}, &Rgba::green).green, 0);
}

TEST(TentFilter, WeighsAnEdgeAsItsIntegralDoesAcrossTiles) {
  // The terrain ends a quarter of a pixel past the first tile.
  const Image picture =
      render(plan_view({"image.filter=tent", "image.samples=256", "camera.zoom=1.96875"}), level_plane())
          .radiance;
  EXPECT_NEAR(picture(15, 32).alpha, 0.25 * 0.25 / 2, 0.005);
  EXPECT_NEAR(picture(16, 32).alpha, 1 - 0.75 * 0.75 / 2, 0.005);
  EXPECT_EQ(picture(17, 32).alpha, 1);
}

TEST(Denoiser, LowersTheErrorOrSaysThatItIsAbsent) {
  const auto picture = [](const char* samples, const char* denoise) {
    return render(plan_view({"sun.irradiance=0", "sky.radiance=1", "terrain.size=9", "view.relief=1", samples,
                             denoise}))
        .radiance;
  };
  Image denoised;
  if (refused([&] { denoised = picture("image.samples=1", "image.denoise=true"); },
              {"Open Image Denoise", "build again"})) {
    GTEST_SKIP() << "this build has no denoiser, and says so";
  }
  const Image truth = picture("image.samples=256", "image.denoise=false");
  EXPECT_LT(rms_difference(denoised, truth),
            0.7 * rms_difference(picture("image.samples=1", "image.denoise=false"), truth));
}

}  // namespace
}  // namespace scarp
