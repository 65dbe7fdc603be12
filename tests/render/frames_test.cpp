// Animations, the world that their frames share, and what is refused before any work.
#include "scarp/core/files.hpp"
#include "scarp/core/parallel.hpp"
#include "scarp/core/provenance.hpp"
#include "scarp/render/jobs/render_loop.hpp"
#include "scarp/render/scene/animation.hpp"
#include "scarp/render/views/oblique.hpp"
#include "scarp/tests/render/stage.hpp"

namespace scarp {
namespace {

using namespace test;

std::vector<Scene> poses_of(const Scene& scene) {
  std::vector<Scene> poses;
  for_each_frame(scene, {},
                 [&](int /*frame*/, const Scene& pose, const Film& /*film*/) { poses.push_back(pose); });
  return poses;
}

TEST(Animate, SpreadsNumbersEvenlyAndStepsWholeOnes) {
  const std::vector<Scene> poses =
      poses_of(plan_view({"image.size=8", "image.frames=5", "animate.sun.azimuth=[90, 93]",
                          "animate.image.bounces=[1, 2]", R"(animate."sun.elevation"=[10, 50, 20])"}));
  ASSERT_EQ(poses.size(), 5);
  for (int frame = 0; frame < 5; ++frame) {
    EXPECT_DOUBLE_EQ(poses[frame].sun.azimuth, 90 + 0.75 * frame);
    EXPECT_EQ(poses[frame].image.bounces, frame < 2 ? 1 : 2);
    EXPECT_EQ(poses[frame].sun.elevation, (std::array{10, 30, 50, 35, 20}[frame]));
    EXPECT_EQ(poses[frame].camera.position, poses[0].camera.position);
  }
  EXPECT_EQ(plan_view({"animate.image.bounces=[2, 7]"}).image.frames, 6);
}

TEST(Animate, RefusesWhatItsKeyWouldNotTake) {
  EXPECT_TRUE(refused([] { plan_view({"animate.sun.azimut=[1, 2]"}); }, {"Did you mean 'azimuth'?"}));
  EXPECT_TRUE(refused([] { plan_view({"animate.sun.elevation=[10, 200]"}); }, {"sun.elevation = 200"}));
  EXPECT_TRUE(refused([] { plan_view({"animate.surface.style=[1, 2]"}); }, {"surface.style"}));
  EXPECT_TRUE(refused([] { plan_view({"animate.sun.azimuth=90"}); }, {"a list of 2"}));
  EXPECT_TRUE(refused([] { plan_view({"animate.image.size=[8, 9]"}); }, {"all the frames"}));
}

TEST(Animate, KeepsASubdivisionsOldPointsWhereTheyWere) {
  const Scene scene = plan_view({"terrain.algorithm=diamond-square", "view.kind=map", "image.size=65",
                                 "image.layers=depth", "animate.terrain.levels=[1, 5]"});
  std::vector<float> middles;
  for_each_frame(scene, {}, [&](int /*frame*/, const Scene& /*pose*/, const Film& film) {
    middles.push_back(film.depth(32, 32).red);
  });
  ASSERT_EQ(middles.size(), 5);
  for (const float depth : middles) EXPECT_NEAR(depth, middles.front(), 1e-5);
}

TEST(Animate, GivesEachRoughnessItsWholeRelief) {
  const Scene scene = plan_view(
      {"terrain.algorithm=lewis", "image.size=16", "image.frames=2", "animate.terrain.hurst=[0.2, 0.9]"});
  Image last;
  for_each_frame(scene, {},
                 [&](int /*frame*/, const Scene& /*pose*/, const Film& film) { last = film.radiance; });
  EXPECT_EQ(last,
            render(plan_view({"terrain.algorithm=lewis", "image.size=16", "terrain.hurst=0.9"})).radiance);
}

TEST(Animate, WritesFramesThatRemakeThemselvesAndAnimationsThatKeepTheirScene) {
  const Scratch folder;
  const Scene scene = plan_view(
      {"image.size=16", "image.background=white", "image.frames=3", "animate.terrain.hurst=[0.5, 0.9]"});
  const auto files = render_to_file(scene, folder / "f.png");
  ASSERT_EQ(files.size(), 3);
  render_to_file(read_scene(read_provenance(files[1]).scene), folder / "again.png");
  EXPECT_EQ(read_image(folder / "again.png"), read_image(files[1]));
  for (const char* name : {"a.gif", "a.webp"}) {
    EXPECT_EQ(render_to_file(scene, folder / name), std::vector{folder / name});
    EXPECT_EQ(write_scene(read_scene(read_provenance(folder / name).scene)), write_scene(scene));
  }
}

TEST(World, IsBuiltAgainOnlyWhereASettingThatItTakesHasChanged) {
  const Scene scene = plan_view({"surface.style=natural"});
  Planner planner(scene.terrain.generate(), WorldBuilder::Use::again);
  const World first = planner.world(scene);
  const World relit = planner.world(plan_view({"surface.style=natural", "sun.azimuth=10", "camera.zoom=2"}));
  const World raised = planner.world(plan_view({"surface.style=natural", "sun.azimuth=10", "view.relief=1"}));
  EXPECT_EQ(&relit.planar().traced.get()->solid(), &first.planar().traced.get()->solid());
  EXPECT_EQ(relit.material().surface, first.material().surface);
  EXPECT_NE(&relit.planar().traced.get()->daylight(), &first.planar().traced.get()->daylight());
  EXPECT_NE(&raised.planar().traced.get()->solid(), &first.planar().traced.get()->solid());
  EXPECT_EQ(&raised.planar().traced.get()->daylight(), &relit.planar().traced.get()->daylight());
}

TEST(Range, SpansReliefAndColourWhateverTheTerrainReaches) {
  const Terrain half = plane(9, [](double /*x*/, double /*y*/) { return 50; });
  const Film film =
      render(plan_view({"view.range=[0, 200]", "surface.style=grey", "image.layers=depth,albedo"}), half);
  EXPECT_NEAR(film.depth(32, 32).red, 4 - 0.4 / 4, 1e-4);
  EXPECT_NEAR(film.albedo(32, 32).red, srgb_to_linear(0.25f), 1e-3);
}

TEST(Delivery, RefusesBeforeAnyWork) {
  const Scratch folder;
  write_file(folder / "file", "");
  bool has_begun = false;
  const auto attempt = [&](const Scene& scene, const char* name,
                           const std::filesystem::path& checkpoint = {}) {
    return [=, &folder, &has_begun] {
      render_to_file(scene, folder / name, {[&](std::string_view, double) { has_begun = true; }, checkpoint});
    };
  };
  EXPECT_TRUE(refused(attempt(plan_view({"image.size=16384x2"}), "a.webp"), {"16383"}));
  EXPECT_TRUE(refused(attempt(plan_view({"image.size=16384x2", "image.frames=2"}), "a.webp"), {"16383"}));
  EXPECT_TRUE(failed(attempt(plan_view({}), "a.png", folder / "file/inside"), {"cannot write"}));
  EXPECT_TRUE(refused(attempt(plan_view({"terrain.size=32769", "view.repeat=8", "image.frames=2"}), "a.png"),
                      {"memory"}));
  EXPECT_TRUE(refused(attempt(plan_view({"image.size=30000", "image.frames=3600"}), "a.gif"), {"memory"}));
  EXPECT_FALSE(has_begun);
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

TEST(Animation, KeepsAChosenCameraAboveGroundThatRises) {
  Value settings = parse_toml(
      "terrain = { algorithm = 'lewis', size = 65 }\nview.base = 'landscape'\nimage = { size = 12, samples = "
      "1, frames = 3 }\nanimate.view.exaggeration = [3, 1]");
  std::vector<double> heights;
  for_each_frame(read_scene(settings), {}, [&](int /*frame*/, const Scene& /*pose*/, const Film& film) {
    heights.push_back(film.camera->position[2]);
  });
  ASSERT_EQ(heights.size(), 3);
  EXPECT_GT(heights[0], heights[2]);
  EXPECT_NEAR(heights[1], (heights[0] + heights[2]) / 2, 0.1 * (heights[0] - heights[2]));
}

TEST(RenderLoop, RefinesPassByPassTowardTheExactAnswerAndStopsBetweenThem) {
  // Under a wide sun, level clay is noisy and has a mean that is known.
  const Scene scene = plan_view({"sun.elevation=20", "sun.angle=36", "image.samples=64"});
  const double mean_cosine = (1 + std::cos(18 * degree)) / 2;  // Over the sun's disc.
  const Image exact({64, 64}, {0, static_cast<float>(0.5 * mean_cosine * std::sin(20 * degree)), 0, 1});
  std::vector<double> errors;
  render(scene, level_plane(),
         {.after_pass = [&](const Film& film) { errors.push_back(rms_difference(film.radiance, exact)); }});
  ASSERT_EQ(errors.size(), 4);  // After 1, 4, 16 and 64 samples.
  for (int pass = 1; pass < 4; ++pass) EXPECT_LT(errors[pass], errors[pass - 1] / 1.8);

  std::atomic<bool> stop = false;
  int passes = 0;
  const StopScope scope(stop);
  EXPECT_THROW(
      render(scene, level_plane(), {.after_pass = [&](const Film& /*film*/) { stop = ++passes == 2; }}),
      Stopped);
  EXPECT_EQ(passes, 2);
}

TEST(Scenery, IsFinishedOnGroundOfAnySize) {
  const Scene scene =
      read_scene(parse_toml("terrain = { algorithm = 'lewis', size = 9 }\nview.base = 'landscape'\nimage = { "
                            "size = 8, samples = 1 }\ncamera = { from = 'summit', height = 2 }"));
  Terrain terrain = scene.terrain.generate();
  terrain.cell_size = CellSize{1e9, 1e9};
  EXPECT_TRUE(std::isfinite(mean(render(scene, terrain).radiance)));
}

TEST(Refusals, NameTheKeyThatTheUserSet) {
  const auto rendered = [](const std::string& tables) {
    render(read_scene(parse_toml(
        "terrain = { algorithm = 'lewis', size = 9 }\nimage = { size = 8, samples = 1 }\n" + tables)));
  };
  EXPECT_TRUE(refused([&] { rendered("camera = { from = 'summit', height = 1e9 }"); }, {"camera.height"}));
  EXPECT_TRUE(
      refused([&] { rendered("label = [{ at = 'summit', text = '" + std::string(1001, 'x') + "' }]"); },
              {"label.1.text", "1000"}));
  EXPECT_TRUE(refused([&] { rendered("legend.font = '" + std::string(100'001, 'x') + "'"); }, {"100000"}));
}

TEST(Turntable, MakesABlocksSceneryOnceAndTheSameFromAnyFrame) {
  const Scene scene =
      read_scene(parse_toml("terrain = { algorithm = 'lewis', size = 33 }\nimage = { size = 40, "
                            "samples = 1, frames = 3 }"));
  Planner planner(scene.terrain.generate(), WorldBuilder::Use::again);
  const auto view_at = [&](int frame) {
    const RenderPlan plan = planner.plan(pose_at(scene, frame));
    return ObliqueView(plan.view, plan.world);
  };
  const ObliqueView first = view_at(0);
  const ObliqueView later = view_at(2);
  EXPECT_EQ(&first.plane().mesh(), &later.plane().mesh());
  EXPECT_NE(&first.plane().mesh(), &first.plane().solid().mesh());
  std::vector<Image> pictures;
  const auto keep = [&](int /*frame*/, const Scene& /*pose*/, const Film& film) {
    pictures.push_back(film.radiance);
  };
  for_each_frame(scene, {}, keep);
  for_each_frame(scene, {.shard = {3, 3}}, keep);
  EXPECT_EQ(pictures.at(2), pictures.at(3));
}

}  // namespace
}  // namespace scarp
