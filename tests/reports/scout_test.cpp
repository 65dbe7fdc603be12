#include "scarp/reports/scout.hpp"

#include <algorithm>

#include "scarp/core/files.hpp"
#include "scarp/core/height_file.hpp"
#include "scarp/core/toml.hpp"
#include "scarp/render/render.hpp"
#include "scarp/tests/support.hpp"

namespace scarp {
namespace {

using namespace test;

class Scouting : public testing::Test {
 protected:
  static Value small(std::initializer_list<std::string> changes) {
    Value settings = parse_toml(R"(version = 2
      terrain = { algorithm = "spectral", size = 65 }
      surface.style = "clay"
      image = { size = "24x36", samples = 1 })");
    for (const std::string& change : changes) apply_assignment(settings, change);
    return settings;
  }

  Scratch folder;
};

TEST_F(Scouting, WritesUnlikeViewsBestFirstWhoseScenesDrawTheirPictures) {
  const std::vector<ScoutedView> views =
      scout(small({"sun.elevation=12"}), folder.path(), {.seeds = 2, .count = 3});
  ASSERT_EQ(views.size(), 3);
  EXPECT_TRUE(std::ranges::is_sorted(views, std::greater(), &ScoutedView::score));
  EXPECT_GT(views.back().score, 0);
  int from_first_seed = 0;
  for (const ScoutedView& view : views) {
    const Scene scene = read_scene(load_toml(view.scene), Quality::print);
    EXPECT_EQ(scene.sun.elevation, 12);
    EXPECT_EQ(std::ranges::count(views, view.chosen, &ScoutedView::chosen), 1);
    from_first_seed += *view.chosen.find("terrain.seed") == Value(1) ? 1 : 0;
    render_to_file(scene, folder / "again.png");
    EXPECT_EQ(read_file(folder / "again.png"), read_file(view.picture));
    EXPECT_NE(read_file(folder / "index.html").find(view.scene.filename().string()), std::string::npos);
  }
  EXPECT_TRUE(from_first_seed == 1 || from_first_seed == 2);
}

TEST_F(Scouting, ChoosesOnlyWhatIsLeftOpen) {
  const auto chosen = [&](std::initializer_list<std::string> changes) {
    return scout(small(changes), folder.path(), {.count = 2});
  };
  const Value orbit = chosen({"camera.azimuth=30"}).front().chosen;
  EXPECT_TRUE(orbit.find("camera.elevation") && !orbit.find("camera.azimuth") &&
              !orbit.find("camera.position"));
  const Value aimed = chosen({"camera.aim=summit"}).front().chosen;
  EXPECT_TRUE(aimed.find("camera.position") && !aimed.find("camera.look_at"));
  const Value globe =
      chosen({"view.kind=globe", "terrain={algorithm='faults', size=64}", "view.latitude=5"}).front().chosen;
  EXPECT_TRUE(globe.find("view.longitude") && !globe.find("view.latitude"));
  EXPECT_EQ(chosen({"camera={azimuth=30, elevation=9}", "sun={azimuth=0, elevation=9}"}).size(), 1);
  EXPECT_FALSE(std::filesystem::exists(folder / "view-2.toml"));
  EXPECT_TRUE(refused([&] { chosen({"view.kind=map"}); }, {"view.kind"}));
}

TEST_F(Scouting, KeepsAFileInReachOfItsScenesAndLosesNoWork) {
  write_height_file(folder / "hill.npy", Recipe(*small({}).find("terrain")).generate());
  write_file(folder / "hill.toml", "version = 2\nterrain.file = 'hill.npy'\nimage.size = 16\n");
  const auto run = [&](int seeds) {
    return scout(load_toml(folder / "hill.toml"), folder / "out", {.seeds = seeds, .count = 1});
  };
  const std::filesystem::path scene = run(1).front().scene;
  EXPECT_TRUE(std::filesystem::equivalent(read_scene(load_toml(scene)).terrain.inputs().front(),
                                          folder / "hill.npy"));
  EXPECT_TRUE(refused([&] { run(2); }, {"no seed"}));
  write_file(scene, read_file(scene) + "# My favourite.\n");
  EXPECT_TRUE(refused([&] { run(1); }, {"view-1.toml", "edited"}));
  write_file(folder / "out/index.html", "My own page");
  EXPECT_TRUE(refused([&] { run(1); }, {"index.html"}));
}

TEST_F(Scouting, TheDefaultCameraIsNeverBlocked) {
  for (int seed = 1; seed <= 6; ++seed) {
    const Scene scene = read_scene(small({"view.base=landscape", "image.size=30x20", "image.layers=depth",
                                          "terrain.seed=" + std::to_string(seed),
                                          seed % 2 == 0 ? "camera.elevation=2" : "camera.zoom=1"}));
    const Film film = render(scene);
    const auto count = [&](const auto& is_counted) {
      return std::ranges::count_if(film.depth.values(), is_counted);
    };
    EXPECT_LT(count([](const Rgba& depth) { return depth.alpha > 0 && depth.red < 0.15f; }), 600 / 6) << seed;
    EXPECT_GT(count([](const Rgba& depth) { return depth.alpha == 0; }), 600 / 8) << seed;
    EXPECT_EQ(render(read_scene(recipe_of(film, scene))).radiance, film.radiance);
  }
}

}  // namespace
}  // namespace scarp
