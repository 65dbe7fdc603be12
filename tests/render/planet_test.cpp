// What lies over a planet, and a plane laid out many times.
#include <fmt/core.h>

#include "scarp/render/media/clouds.hpp"
#include "scarp/tests/render/stage.hpp"

namespace scarp {
namespace {

using namespace test;

Terrain smooth_planet() {
  return sphere(16, [](double /*latitude*/, double /*longitude*/) { return 0; });
}

TEST(Clouds, CoverTheirShareOfTheGlobe) {
  constexpr int points = 4000;
  for (const double coverage : {0.2, 0.7}) {
    const Clouds clouds({.coverage = coverage}, {128, 128});
    int covered = 0;
    for (int i = 0; i < points; ++i) {
      // Evenly by area, on a golden spiral.
      covered += clouds.opacity(direction_at(std::fmod(137.50776 * i, 360),
                                             std::asin((2 * i + 1.) / points - 1) / degree)) > 0.25f;
    }
    EXPECT_NEAR(1. * covered / points, coverage, 0.04);
  }
}

TEST(Clouds, HideBlackGroundAsTheirOwnAlbedo) {
  const auto middle = [](const char* coverage) {
    return mean(render(plan_view({"view.kind=globe", "surface.albedo=0", "sun.irradiance=0", "sky.radiance=1",
                                  "camera.zoom=3", "image.size=24", coverage}),
                       smooth_planet())
                    .radiance);
  };
  EXPECT_EQ(middle("clouds.coverage=0"), 0);
  EXPECT_NEAR(middle("clouds.coverage=1"), 0.9, 0.08);
}

TEST(Graticule, RulesAMapAndAGlobeAtItsOwnAngles) {
  const Image map =
      render(plan_view({"view.kind=map", "view.graticule=30", "camera.zoom=1", "image.size=360x180"}),
             smooth_planet())
          .radiance;
  for (int column = 0; column < 360; ++column) {
    EXPECT_EQ(map(column, 75).green < 0.49, (column + 1) % 30 < 2) << column;
  }
  for (int row = 10; row < 170; ++row) EXPECT_EQ(map(195, row).green < 0.49, (row + 1) % 30 < 2) << row;
  // Seen from afar, the meridian of 30° crosses the equator at half the radius.
  const Film globe =
      render(plan_view({"view.kind=globe", "view.latitude=0", "view.graticule=30", "camera.zoom=1",
                        "image.size=200", "sun.irradiance=0", "sky.radiance=1"}),
             smooth_planet());
  const double radius = 200 * std::sqrt(mean(globe.radiance, &Rgba::alpha) / std::numbers::pi);
  const auto row = globe.radiance.row(95).subspan(110, 55);
  EXPECT_NEAR(10.5 + (std::ranges::min_element(row, {}, &Rgba::green) - row.begin()), radius / 2, 1);
}

TEST(Repeat, LaysATileOutWithOneCopyOfItsSharedEdge) {
  const auto waves = [](int side, double count) {
    return plane(side, [=](double x, double y) {
      return std::round(
          1000 * (std::cos(180 * degree * count * (x + 1)) + std::sin(180 * degree * count * (y + 1))));
    });
  };
  const auto picture = [](const char* repeat, const Terrain& terrain) {
    return render(plan_view({repeat, "sun.elevation=40"}), terrain).radiance;
  };
  EXPECT_EQ(picture("view.repeat=3", waves(17, 1)), picture("view.repeat=1", waves(49, 3)));
}

}  // namespace
}  // namespace scarp
