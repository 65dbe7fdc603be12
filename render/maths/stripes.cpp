#include "scarp/render/maths/stripes.hpp"

#include "scarp/render/maths/lattice_hash.hpp"
#include "scarp/render/maths/sampler.hpp"

namespace scarp {

Vec2 stripes(const Vec2& place, const Vec2& across, int seed) {
  constexpr float jitter = 1;        // Of their phase, in turns.
  constexpr float faintest = 0.45f;  // Where neighbours cancel, stripes end or fork.
  const Vec2 corner(std::floor(place.x), std::floor(place.y));
  LatticeHashes<4> dice;
  for (int index = 0; index < 4; ++index)
    dice.set(index,
             {static_cast<int>(corner.x) + (index & 1), static_cast<int>(corner.y) + (index >> 1), seed});
  std::array<float, 4> cosines, sines, weights;
#pragma GCC unroll 1
  for (int index = 0; index < 4; ++index) {
    const Vec2 away = place - corner - Vec2(Imath::V2i(index & 1, index >> 1));
    const float phase = away.dot(across) + jitter * dice(index, 0);
    weights[index] = squared((1 - squared(away.x)) * (1 - squared(away.y))) * (0.4f + dice(index, 1));
    const Vec2 wave = wound(phase) * weights[index];
    cosines[index] = wave.x;
    sines[index] = wave.y;
  }
  const Vec2 sum(total(cosines), total(sines));
  return sum / std::max(std::sqrt(sum.length2()), faintest * total(weights));
}

Vec2 stripes(const Vec3& place, const Vec3& across) {
  constexpr float faintest = 0.4f;
  const Vec3 corner(std::floor(place.x), std::floor(place.y), std::floor(place.z));
  const Imath::V3i cell(corner);
  Vec2 sum(0);
  float weights = 0;
  for (int index = 0; index < 8; ++index) {
    const Imath::V3i step(index & 1, index >> 1 & 1, index >> 2);
    const Vec3 away = place - corner - Vec3(step);
    const float weight = squared((1 - squared(away.x)) * (1 - squared(away.y)) * (1 - squared(away.z)));
    const float phase = away.dot(across) + LatticeHash(cell.x + step.x, cell.y + step.y, cell.z + step.z)[0];
    sum += wound(phase) * weight;
    weights += weight;
  }
  return sum / std::max(std::sqrt(sum.length2()), faintest * weights);
}

}  // namespace scarp
