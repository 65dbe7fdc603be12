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
      if (const auto dome = clutter_at({place, zenith, to_eye, footprint}, crowding).dome) {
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

}  // namespace
}  // namespace scarp::test
