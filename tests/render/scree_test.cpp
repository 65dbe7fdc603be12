// Cones of scree, and the bluffs on a coast.
#include "scarp/render/shapes/debris_cones.hpp"
#include "scarp/tests/render/stage.hpp"

namespace scarp::test {
namespace {

constexpr int foot_side = 161;
constexpr DebrisCones::Recipe usual_cones{
    .cell = 1, .repose = 0.7f, .thickest = 8, .reach = 60, .water = -infinity};

/// How thickly scree lies on some ground. Lengths are samples.
Grid<float> scree_on(const std::function<double(int x, int y)>& height,
                     const DebrisCones::Recipe& recipe = usual_cones) {
  Grid<float> heights({foot_side, foot_side});
  for (int y = 0; y < foot_side; ++y) {
    for (int x = 0; x < foot_side; ++x) heights(x, y) = static_cast<float>(height(x, y));
  }
  const DebrisCones cones(heights, recipe);
  Grid<float> scree(heights.size());
  for (int y = 0; y < foot_side; ++y) {
    for (int x = 0; x < foot_side; ++x) {
      if (const auto cone = cones.at(Vec2(Imath::V2i(x, y)) / (foot_side - 1)))
        scree(x, y) = std::max(cone->height - heights(x, y), 0.f);
    }
  }
  return scree;
}

/// It rises westward at a slope of 2 from a plain, at x = 80.
double cliff_over_plain(int x, int /*y*/) { return 2 * std::max(80 - x, 0); }

TEST(Scree, LiesAgainstACliffAtItsAngleOfRepose) {
  const Grid<float> scree = scree_on(cliff_over_plain);
  constexpr int rows = 100;
  const auto mean_at = [&](int x) {
    double sum = 0;
    for (int y = 30; y < 30 + rows; ++y) sum += scree(x, y);
    return sum / rows;
  };
  // Each cone's own slope is within a tenth of the recipe's, and eases by 3% over so short a way.
  EXPECT_NEAR((mean_at(82) - mean_at(85)) / 3, usual_cones.repose, 0.13 * usual_cones.repose);
  // The blur of the ground, which is a sample wide, adds up to 0.9 in the corner.
  EXPECT_LE(std::ranges::max(scree.values()), usual_cones.thickest + 0.9f);
  EXPECT_GT(mean_at(80), usual_cones.thickest / 3);
  // One of the greatest thickness and the gentlest slope runs from x = 73.5 to x = 95.
  EXPECT_EQ(mean_at(71) + mean_at(97), 0);
}

TEST(Scree, NeedsACliffAboveAndSomewhereDryToRest) {
  const auto thickest = [](const Grid<float>& scree) { return std::ranges::max(scree.values()); };
  EXPECT_EQ(thickest(scree_on([](int x, int /*y*/) { return 0.6 * std::max(80 - x, 0); })), 0);
  EXPECT_EQ(thickest(scree_on([](int x, int /*y*/) { return 2 * x; })), 0);
  DebrisCones::Recipe flooded = usual_cones;
  flooded.water = 1;
  EXPECT_EQ(thickest(scree_on(cliff_over_plain, flooded)), 0);
}

TEST(Bluffs, RiseOnlyBehindSurfAndMoveNoShore) {
  // A shore that rises 1 in 10 to the east, with the sea west of the middle.
  const auto heights = [](const char* waves) {
    return render(nature({"view.relief=0.2", "water.coverage=0.5", "surface.detail=1", waves,
                          "image.size=200", "image.samples=1"}),
                  plane(65, [](double x, double /*y*/) { return x; }))
        .depth;
  };
  const Image calm = heights("water.waves=0.02");
  const Image rough = heights("water.waves=0.1");
  const auto greatest_rise = [&](int column) {
    constexpr float metres = 500;
    float most = 0;
    for (int row = 0; row < 200; ++row)
      most = std::max(most, metres * (calm(column, row).red - rough(column, row).red));
    return most;
  };
  EXPECT_NEAR(greatest_rise(112), 14, 1.5);  // The tallest, give or take the hummocks on it.
  EXPECT_LT(greatest_rise(99), 0.01);
}

}  // namespace
}  // namespace scarp::test
