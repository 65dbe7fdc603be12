// Stones and tufts that are found along the ray.
#include "scarp/render/surfaces/clutter.hpp"

#include <gtest/gtest.h>

namespace scarp::test {
namespace {

TEST(Clutter, HidesTheGroundAsHemispheresDo) {
  constexpr float crowding = 0.1f;
  constexpr float footprint = 3.5f;  // Only the widest domes show.
  constexpr int side = 1000;
  constexpr float spacing = 3.7f;
  const auto [least, most] = dome_radii;
  const float from_above = crowding * pi * (least * least + least * most + most * most) / 3;
  for (const float sine : {1.f, 0.7f, 0.5f, 0.3f}) {
    const Vec3 to_eye(std::sqrt(1 - sine * sine), 0, sine);
    float hidden = 0;
    float facing = 0;
    for (int index = 0; index < side * side; ++index) {
      const Vec3 place = Vec3(Imath::V3i(index % side, index / side, 0)) * spacing;
      if (const auto dome = clutter_at({place, zenith, to_eye, footprint}, crowding, widest_dome).dome) {
        ++hidden;
        facing += dome->normal.dot(to_eye);
      }
    }
    // Its outline on the ground is half a circle and half an ellipse. They overlap a little, and a stride may
    // pass a cell's corner.
    const float expected = from_above * (1 + 1 / sine) / 2;
    EXPECT_NEAR(hidden / (side * side), expected, 0.07f * expected) << sine;
    if (sine == 1) {
      EXPECT_NEAR(facing / hidden, 2.f / 3, 0.01f);
    }
  }
}

TEST(Clutter, HasNoDomeWiderThanItsGroundAllows) {
  constexpr float step = 0.05f;
  // The longest run of one dome along a line, seen from above.
  const auto longest_chord = [](float widest) {
    float longest = 0;
    float run = 0;
    Vec3 last(1);
    for (int index = 0; index < 40000; ++index) {
      const auto dome =
          clutter_at({{step * static_cast<float>(index), 0, 0}, zenith, zenith, 0.6f}, 0.3f, widest).dome;
      run = dome && dome->dice == last ? run + step : 0;
      if (dome) last = dome->dice;
      longest = std::max(longest, run);
    }
    return longest;
  };
  for (const float widest : {0.8f, 2.f, widest_dome}) {
    EXPECT_LE(longest_chord(widest), widest);
    EXPECT_GT(longest_chord(widest), widest / 2);
  }
}

TEST(Rubble, IsAsGrainyAtAnyDistanceUntilAPixelHidesItsStones) {
  const auto grain = [](float footprint) {
    constexpr int places = 4000;
    double sum = 0;
    for (int index = 0; index < places; ++index) {
      const Vec3 place = Vec3(Imath::V3i(index % 64, index / 64, 0)) * (3.7f * footprint);
      sum += squared(std::log(rubble_at({place, zenith, zenith, footprint}, 1).tone));
    }
    return std::sqrt(sum / places);
  };
  EXPECT_GT(grain(0.05f), 0.1);
  // Whichever octaves are fading. The margin is four standard errors.
  for (const float footprint : {0.07f, 0.085f, 0.6f})
    EXPECT_NEAR(grain(footprint) / grain(0.05f), 1, 0.065) << footprint;
  EXPECT_EQ(grain(3), 0);
}

}  // namespace
}  // namespace scarp::test
