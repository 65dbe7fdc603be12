// Avalanches and debris flows.
#include "scarp/render/shapes/slide_paths.hpp"
#include "scarp/tests/render/stage.hpp"

namespace scarp::test {
namespace {

constexpr int slope_side = 160;

/// Lengths are samples.
Grid<float> paths_on(const std::function<double(int x, int y)>& height, float lowest_release = 0) {
  Grid<float> heights({slope_side, slope_side});
  for (int y = 0; y < slope_side; ++y) {
    for (int x = 0; x < slope_side; ++x) heights(x, y) = static_cast<float>(height(x, y));
  }
  return slide_paths(heights, lowest_release);
}

TEST(Slides, RunOutAsFarAsVoellmysModelHasThem) {
  // The head h obeys dh/dx = slope − μ − kh, first down a face of slope 1 and then over a plain.
  constexpr double friction = 0.22;
  constexpr double drag = 0.02;
  for (const int foot : {23, 63}) {
    const Grid<float> paths = paths_on([&](int x, int /*y*/) { return std::max(foot - x, 0); });
    int farthest = 0;
    for (int y = 0; y < slope_side; ++y) {
      for (int x = 0; x < slope_side; ++x) farthest = std::max(farthest, paths(x, y) > 0 ? x : 0);
    }
    const double head = (1 - friction) / drag * (1 - std::exp(-drag * (foot - 3)));  // The first starts at 3.
    // It is taken a sample at a time, and wanders a little.
    EXPECT_NEAR(farthest - foot, std::log(1 + drag * head / friction) / drag, 2.5) << foot;
  }
}

TEST(Slides, StartOnlyOnSteepHighGroundAndGatherInGullies) {
  const auto busiest = [](const Grid<float>& paths) { return std::ranges::max(paths.values()); };
  EXPECT_EQ(busiest(paths_on([](int x, int /*y*/) { return 0.45 * x; })), 0);
  EXPECT_EQ(busiest(paths_on([](int x, int /*y*/) { return x; }, slope_side)), 0);
  const Grid<float> gully =
      paths_on([](int x, int y) { return 0.6 * x + 0.5 * std::abs(y - slope_side / 2); });
  const auto across = [&](int first_row) {
    float sum = 0;
    for (int y = first_row; y < first_row + 11; ++y) sum += gully(20, y);
    return sum;
  };
  EXPECT_GT(across(slope_side / 2 - 5), 10 * across(slope_side / 4));
}

TEST(Slides, ComeToRestInTheSteepestPit) {
  constexpr double slope = 30;
  const Grid<float> paths =
      paths_on([](int x, int y) { return slope * (std::abs(x - 80.3) + std::abs(y - 80.3)); });
  double crossings = 0;
  for (const float area : paths.values()) crossings += area;
  EXPECT_GT(crossings, slope_side * slope_side);
  EXPECT_LT(crossings, slope_side * slope_side *
                           (slope * slope_side / 0.28));  // Friction alone would stop each by then.
}

}  // namespace
}  // namespace scarp::test
