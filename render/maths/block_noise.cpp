#include "scarp/render/maths/block_noise.hpp"

#include "scarp/gen/maths/vector_width.hpp"
#include "scarp/render/maths/lattice_hash.hpp"

namespace scarp {
namespace {

constexpr float doming = 0.3f;  // Weather works in along the joints.

SCARP_VECTORISED float nearest_face(const Vec3& place, int octave, float joint_width) {
  const Imath::V3i cell = cell_at(place);
  const Vec3 within = place - Vec3(cell);
  const auto step_to = [](int index) { return Imath::V3i(index & 1, index >> 1 & 1, index >> 2); };
  LatticeHashes<8> dice;
#pragma GCC unroll 8
  for (int index = 0; index < 8; ++index) {
    const Imath::V3i corner = cell + step_to(index);
    dice.set(index, {corner.x, corner.y, 8 * corner.z + octave});
  }
  std::array<float, 8> faces, weights;
#pragma GCC unroll 1
  for (int index = 0; index < 8; ++index) {
    const Vec3 from_point = within - Vec3(step_to(index));
    const Vec3 away = from_point - (Vec3(dice(index, 0), dice(index, 1), dice(index, 2)) - Vec3(0.5f)) * 0.7f;
    // The nearest outweighs the rest but within a joint, and none reaches beyond its own eight cells.
    const float window =
        (1 - squared(from_point.x)) * (1 - squared(from_point.y)) * (1 - squared(from_point.z));
    weights[index] =
        window * squared(squared(squared(squared(1 / (1 + away.length2() / (8 * joint_width))))));
    const Vec3 tilt = Vec3(dice(index, 4), dice(index, 5), dice(index, 0)) * 2 - Vec3(1);
    faces[index] =
        weights[index] * (2 * dice(index, 3) - 1 + away.dot(tilt) + doming * (0.3f - away.length2()));
  }
  return total(faces) / (total(weights) + 1e-30f);
}

}  // namespace

float block_noise(const Vec3& place, int octave, float joint_width) {
  return nearest_face(place, octave, joint_width);
}

}  // namespace scarp
