// Sharpening and grain, against the pixel filters' transfer functions and noise of a known size.
#include "scarp/render/film/sharpen.hpp"

#include "scarp/gen/maths/normal.hpp"
#include "scarp/render/film/camera_response.hpp"
#include "scarp/render/film/grain.hpp"
#include "scarp/render/film/levels.hpp"
#include "scarp/tests/render/stage.hpp"

namespace scarp::test {
namespace {

constexpr int chart_side = 100;
constexpr double mid_level = 0.5;

Grid<double> swings_of(const Image& shown) {
  Grid<double> swings(shown.size());
  std::ranges::transform(shown.values(), swings.values().begin(),
                         [](const Rgba& pixel) { return std::sqrt(pixel.green) - mid_level; });
  return swings;
}

/// A picture whose square root is `mid_level` plus the `swing`, after it has been sharpened; and then that
/// swing.
Grid<double> sharpened(const std::function<double(int x, int y)>& swing, PixelFilter filter,
                       float error = 0) {
  Image shown({chart_side, chart_side}, {0, 0, 0, 0});
  for (int y = 0; y < chart_side; ++y) {
    for (int x = 0; x < chart_side; ++x) {
      const auto light = static_cast<float>(std::pow(mid_level + swing(x, y), 2));
      shown(x, y) = {light, light, light, 1};
    }
  }
  sharpen(shown, Image(shown.size(), {squared(error), 0, 0, 1}), filter);
  return swings_of(shown);
}

double rms(const Grid<double>& values) {
  double sum = 0;
  for (const double value : values.values()) sum += value * value;
  return std::sqrt(sum / (chart_side * chart_side));
}

TEST(Sharpening, GivesBackWhatAPixelFilterTakes) {
  constexpr double amplitude = 0.1;
  for (const PixelFilter filter : {PixelFilter::box, PixelFilter::tent}) {
    for (const double cycles : {0.05, 0.15, 0.3, 0.4}) {
      const double angle = std::numbers::pi * cycles;
      const double passed = std::pow(std::sin(angle) / angle, filter == PixelFilter::box ? 1 : 2);
      const double kept =
          rms(sharpened([&](int x, int /*y*/) { return amplitude * passed * std::sin(2 * angle * x + 1); },
                        filter)) *
          std::numbers::sqrt2 / amplitude;
      // Three taps can undo the two transfer functions no more closely than this.
      EXPECT_NEAR(kept, 1, filter == PixelFilter::box ? 0.06 : 0.11) << cycles;
    }
  }
}

TEST(Sharpening, SmoothsWhatIsOnlyNoiseButNotTheRipplesUnderIt) {
  constexpr float error = 0.01f;
  const auto noise = [](int x, int y) { return error * normal(hash(x, y)); };
  // With a gain g on a fine part of (−¼, ½, −¼), white noise keeps 1 − (1 − g) + ⅜(1 − g)² of its variance.
  EXPECT_NEAR(rms(sharpened(noise, PixelFilter::box, error)) / error, std::sqrt(1 - 0.6 + 0.375 * 0.36),
              0.08);
  EXPECT_GT(rms(sharpened(noise, PixelFilter::box)) / error, 1.1);  // If it were taken for detail.
  const auto ripples = [&](int x, int y) { return noise(x, y) + 0.1 * std::sin(2. * y); };
  EXPECT_GT(rms(sharpened(ripples, PixelFilter::box, error)), 0.1 / std::numbers::sqrt2);
}

TEST(Grain, IsAddedOnlyWhereAnOpaquePictureLacksIt) {
  const auto added = [](float error, float alpha) {
    const auto light = static_cast<float>(mid_level * mid_level);
    Image shown({chart_side, chart_side}, {light, light, light, alpha});
    even_out_grain(shown, Image(shown.size(), {squared(error), 0, 0, 1}));
    return rms(swings_of(shown)) / least_grain;
  };
  constexpr double tolerance = 0.021;  // Three standard errors.
  EXPECT_NEAR(added(0, 1), 1, tolerance);
  EXPECT_NEAR(added(0.6f * least_grain, 1), 0.8, tolerance);
  EXPECT_EQ(added(least_grain, 1) + added(0, 0.5f), 0);
}

TEST(CameraResponse, KeepsSmallDetailButNotItsColourAndLosesTheFinest) {
  // The share of a swing in that `colour` which is left, at the crest of a wave of so many pixels.
  const auto kept = [](int period, const Rgb& colour) {
    constexpr int crest = 30;
    Image shown({2 * crest, 1}, {0, 0, 0, 0});
    for (int x = 0; x < shown.width(); ++x)
      shown(x, 0) =
          opaque_at(Rgb(0.5f) +
                    colour * (0.1f * std::cos(2 * pi * static_cast<float>(x) / static_cast<float>(period))));
    apply_camera_response(shown);
    return (level_of(shown(crest, 0)).x - 0.5f) / (0.1f * colour.x);
  };
  const Rgb red_and_cyan = Rgb(1, 0, 0) - Rgb(luminance(Rgb(1, 0, 0)));
  EXPECT_NEAR(kept(2, Rgb(1)), 0.4, 1e-3);
  EXPECT_NEAR(kept(5, Rgb(1)), 1, 0.02);
  EXPECT_NEAR(kept(30, Rgb(1)), 1, 0.02);
  EXPECT_LT(kept(5, red_and_cyan), 0.2);
  EXPECT_GT(kept(30, red_and_cyan), 0.95);
}

TEST(CameraResponse, DrawsNoHaloBesideTheBackground) {
  const Rgba green{0.04f, 0.25f, 0.04f, 1};
  Image shown({8, 8}, green);
  shown(4, 4) = {0, 0, 0, 0};
  apply_camera_response(shown);
  EXPECT_EQ(shown(4, 4).alpha, 0);
  EXPECT_FLOAT_EQ(shown(3, 4).green, green.green);
  EXPECT_FLOAT_EQ(shown(4, 6).red, green.red);
}

TEST(Sharpening, IsForNaturalPrintsAndLeavesTheRadianceAlone) {
  const auto scene_with = [](const std::string& keys, Quality quality = Quality::print) {
    return read_scene(parse_toml("terrain = { algorithm = 'simplex', size = 64 }\nimage.size = 48\n" + keys),
                      quality);
  };
  EXPECT_FALSE(scene_with("", Quality::standard).image.sharpen);
  for (const char* plain : {"surface.style = 'clay'", "surface.style = 'hypsometric'", "view.kind = 'map'",
                            "image.samples = 8", "image.tone = 'linear'"})
    EXPECT_FALSE(scene_with(plain).image.sharpen) << plain;
  const Scene sharp = scene_with("");
  const Scene soft = scene_with("image.sharpen = false");
  const Film film = render(sharp);
  EXPECT_TRUE(film.radiance == render(soft).radiance);
  EXPECT_FALSE(develop(film, sharp) == develop(film, soft));
  EXPECT_NEAR(mean(develop(film, sharp)), mean(develop(film, soft)), 0.0033);  // Half a level of 255 there.
}

}  // namespace
}  // namespace scarp::test
