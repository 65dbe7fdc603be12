#include <algorithm>

#include "scarp/core/provenance.hpp"
#include "scarp/core/toml.hpp"
#include "scarp/render/render.hpp"
#include "scarp/reports/build/figures.hpp"
#include "scarp/reports/lessons/moving_loop.hpp"
#include "scarp/reports/study/captions.hpp"
#include "scarp/tests/reports/gallery_support.hpp"

namespace scarp::test {
namespace {

namespace fs = std::filesystem;

std::string levels_to(int last) {
  return fmt::format(
      "[[section]]\ntitle = 'A'\nimage.background = 'transparent'\nanimate.'terrain.levels' = [0, {}]", last);
}

double mean_difference(const Image& one, const Image& other) {
  double sum = 0;
  for (std::size_t n = 0; n < one.size().area(); ++n) {
    const Rgba a = one.values()[n];
    const Rgba b = other.values()[n];
    sum += std::abs(a.green - b.green) + std::abs(a.alpha - b.alpha);
  }
  return sum / static_cast<double>(one.size().area());
}

TEST_F(GalleryTest, AnAnimatedFigureHasTheFramesOfItsSceneAndRestsOnTheLast) {
  EXPECT_EQ(build(levels_to(2)).failures, std::vector<std::string>());
  const fs::path folder = out_ / "figures/a";
  const auto rendered = render_to_file(read_scene(load_toml(folder / "square.toml")), scratch_ / "again.png");
  ASSERT_EQ(rendered.size(), 3);
  EXPECT_TRUE(read_image(rendered[2]) == read_image(folder / "square.png"));
  for (int frame = 0; frame < 3; ++frame) {
    const Image shown = read_image(folder / fmt::format("square.frame-00{}.webp", frame + 1));
    const auto distance = [&](const fs::path& file) { return mean_difference(shown, read_image(file)); };
    EXPECT_EQ(std::ranges::min(rendered, {}, distance), rendered[frame]);
  }
  EXPECT_EQ(read_scene(read_provenance(folder / "square.webp").scene).image.frames, 3);

  const Files files = files_in(out_);
  EXPECT_TRUE(
      has(files.at("index.html"), R"(<data value="figures/a/square.frame-002.webp">levels = 1</data>)"));
  EXPECT_TRUE(has(files.at("a.md"), "scarp render square.toml -o square.webp"));
  EXPECT_TRUE(has(files.at("manifest.json"), R"("animation": "figures/a/square.webp")"));
  EXPECT_TRUE(has(files.at("a.md"), "The frames run over the number of levels from 0 to 2."));
  EXPECT_TRUE(has(files.at("a.md"), "](figures/a/square.png)<br>"));
  head_ = "animate-markdown = true";
  build(levels_to(2));
  EXPECT_TRUE(has(files_in(out_).at("a.md"), "](figures/a/square.webp)<br>"));
}

TEST_F(GalleryTest, FramesAreCachedMendedAndRemovedWithTheirFigure) {
  build(levels_to(2));
  EXPECT_EQ(build(levels_to(2)).made, 0);
  fs::remove(out_ / "figures/a/square.frame-001.webp");
  EXPECT_EQ(build(levels_to(2)).made, 1);
  build(levels_to(1));
  EXPECT_TRUE(files_in(out_) == fresh(levels_to(1)));
}

TEST(Motion, AStillOfAnAnimationIsItsLastFrame) {
  const Value settings = parse_toml("terrain.algorithm = 'square'\nanimate.sun.azimuth = [90, 270]");
  const Scene still = figure_scene(settings, Quality::draft, Detail::full);
  EXPECT_EQ(still.sun.azimuth, 270);
  EXPECT_EQ(still.image.frames, 1);
}

TEST(Motion, ALabelRoundsItsNumbers) {
  EXPECT_EQ(frame_label({{"terrain.faults", 12345}, {"sun.azimuth", 97.82978}, {"water.level", 12345.6}}),
            "faults = 12345, sun.azimuth = 97.83, water.level = 12346");
}

TEST(Motion, TheLoopIsDrawnAndThenFilled) {
  const Motion motion = lesson::moving_loop(7, 256, {120, 120});
  const auto count = [&](const std::string& label, auto holds) {
    const Image frame =
        motion.paint(static_cast<int>(std::ranges::find(motion.labels, label) - motion.labels.begin()));
    return std::ranges::count_if(frame.values(), holds);
  };
  const auto is_marked = [](Rgba pixel) { return pixel.blue < 0.99; };
  const auto is_sand = [](Rgba pixel) { return pixel.green > 0.5 && pixel.blue < 0.3; };
  EXPECT_LT(count("8 steps", is_marked), count("128 steps", is_marked));
  EXPECT_LT(count("128 steps", is_marked), count("256 steps", is_marked));
  EXPECT_LT(count("256 steps", is_sand), 5);
  EXPECT_GT(count("The island", is_sand), 2 * count("Filling", is_sand));
}

}  // namespace
}  // namespace scarp::test
