// The filmic tone under a physical sky.
#include "scarp/render/film/tone.hpp"

#include <gtest/gtest.h>

namespace scarp {
namespace {

ToneCurve filmic_under(double sun_elevation) {
  return {{.tone = Tone::filmic}, {.elevation = sun_elevation}, {}, {Viewing::oblique}};
}

TEST(FilmicTone, NeverDarkensAsLightGrows) {
  for (const double elevation : {1., 8., 40.}) {
    const ToneCurve tone = filmic_under(elevation);
    for (const Rgb& colour : {Rgb(1), Rgb(0.3f, 0.5f, 1), Rgb(1, 0.4f, 0.1f), Rgb(0.3f, 1, 0.2f)}) {
      for (int step = -100; step < 40; ++step) {
        const Rgb light = colour * std::exp2(static_cast<float>(step) / 10);
        const Rgb gain = tone(light * 1.07f) - tone(light);
        ASSERT_GT(std::min({gain.x, gain.y, gain.z}), 0) << elevation << light;
      }
    }
  }
}

TEST(FilmicTone, WarmsShadeByDayAndLeavesWhiteAlone) {
  const auto blueness = [](double elevation, float light) {
    const Rgb shown = filmic_under(elevation)(Rgb(light));
    return shown.z / shown.x;
  };
  EXPECT_LT(blueness(40, 0.02f), 0.9f);
  EXPECT_NEAR(blueness(40, 1), 1, 0.0044);  // Half a level of 255.
  EXPECT_GT(blueness(1, 0.002f), 1);
}

}  // namespace
}  // namespace scarp
