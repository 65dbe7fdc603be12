// Animations, the world that their frames share, and what is refused before any work.
#include "scarp/core/files.hpp"
#include "scarp/core/provenance.hpp"
#include "scarp/render/scene/animation.hpp"
#include "scarp/render/views/mountain.hpp"
#include "scarp/render/world/world.hpp"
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
  WorldBuilder builder(scene.terrain.generate(), WorldBuilder::Use::again);
  const World first = builder.build(scene);
  const World relit = builder.build(plan_view({"surface.style=natural", "sun.azimuth=10", "camera.zoom=2"}));
  const World raised = builder.build(plan_view({"surface.style=natural", "sun.azimuth=10", "view.relief=1"}));
  EXPECT_EQ(&relit.landform->solid(), &first.landform->solid());
  EXPECT_EQ(relit.coat().surface, first.coat().surface);
  EXPECT_NE(&relit.landform->daylight(), &first.landform->daylight());
  EXPECT_NE(&raised.landform->solid(), &first.landform->solid());
  EXPECT_EQ(&raised.landform->daylight(), &relit.landform->daylight());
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

TEST(Turntable, MakesABlocksSceneryOnceAndTheSameFromAnyFrame) {
  const Scene scene =
      read_scene(parse_toml("version = 2\nterrain = { algorithm = 'lewis', size = 33 }\nimage = { size = 40, "
                            "samples = 1, frames = 3 }"));
  WorldBuilder builder(scene.terrain.generate(), WorldBuilder::Use::again);
  const MountainView first(pose_at(scene, 0), builder.build(pose_at(scene, 0)));
  const MountainView later(pose_at(scene, 2), builder.build(pose_at(scene, 2)));
  EXPECT_EQ(&first.landform().mesh(), &later.landform().mesh());
  EXPECT_NE(&first.landform().mesh(), &first.landform().solid().mesh());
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
