// The numbers that drive a path: Sobol points with a random digital shift for each pixel and seed.
#pragma once

#include <cstdint>

#include "scarp/core/hash.hpp"
#include "scarp/render/maths/vectors.hpp"

namespace scarp {

inline constexpr int max_samples = 65536;

/// What each pair of Sobol dimensions is spent on. The earlier pairs are the better stratified.
enum class Dimension { bounce, sun, ripple, film };

class Sampler {
 public:
  Sampler(std::uint64_t seed, int column, int row) : points_(sobol_points()) {
    const std::uint64_t key = hash(seed, column, row);
    for (int axis = 0; axis < dimensions; ++axis)
      shifts_[axis] = static_cast<std::uint32_t>(mix(key + axis + 1));
  }

  /// Moves to the pixel's sample `index`, below `max_samples`.
  void start(int index) { point_ = &points_[index]; }

  /// A point of the unit square, stratified over the pixel's samples.
  Vec2 stratified(Dimension choice) const {
    const int axis = 2 * static_cast<int>(choice);
    return {shifted(axis), shifted(axis + 1)};
  }

 private:
  static constexpr int dimensions = 8;
  using SobolPoint = std::array<std::uint16_t, dimensions>;
  static const SobolPoint* sobol_points();

  float shifted(int axis) const {
    const std::uint32_t bits = static_cast<std::uint32_t>((*point_)[axis]) << 16 ^ shifts_[axis];
    return static_cast<float>(static_cast<int>(bits >> 8)) * 0x1p-24f;
  }

  std::array<std::uint32_t, dimensions> shifts_{};
  const SobolPoint* points_;
  const SobolPoint* point_ = nullptr;
};

/// Samples that are traced together, from one pixel or from a few side by side.
struct SamplePacket {
  struct Lane {
    Sampler* sampler;
    int sample;
    int square;  ///< Of the tile's `FilterCells`.
    int slot;    ///< Which sum it is added to.
    Vec2 place;  ///< In the picture, in pixels from its top left corner.
  };
  std::array<Lane, packet_size> lanes;
  int count = 0;

  /// The sampler, at that lane's sample.
  const Sampler& in_lane(int lane) {
    lanes[lane].sampler->start(lanes[lane].sample);
    return *lanes[lane].sampler;
  }
};

/// The point of the unit circle that is `turns` (0 to 1) of the way round, to 1e-6.
inline Vec2 on_circle(float turns) {
  // Taylor series at a quarter of the angle, doubled twice: several times quicker than the library's.
  const float a = (turns - 0.5f) * (pi / 2);
  const float a2 = a * a;
  const float sine = a * (1 + a2 * (-1.f / 6 + a2 * (1.f / 120 + a2 * (-1.f / 5040 + a2 / 362880))));
  const float cosine = 1 + a2 * (-0.5f + a2 * (1.f / 24 + a2 * (-1.f / 720 + a2 / 40320)));
  const Vec2 half(cosine * cosine - sine * sine, 2 * sine * cosine);
  return {half.y * half.y - half.x * half.x, -2 * half.x * half.y};
}

/// The same for any number of turns.
inline Vec2 wound(float turns) { return on_circle(turns - std::floor(turns)); }

/// One of `count` directions that share the sphere evenly, on a golden spiral.
inline Vec3 evenly_spread(int index, int count) {
  const float up = static_cast<float>(2 * index + 1) / static_cast<float>(count) - 1;
  const Vec2 aside =
      on_circle(static_cast<float>(std::fmod(index * std::numbers::phi, 1))) * std::sqrt(1 - up * up);
  return {aside.x, aside.y, up};
}

/// A direction about +z whose density follows the cosine, from its heading and a uniform number.
inline Vec3 cosine_direction(const Vec2& heading, float area) {
  const float radius = std::sqrt(area);
  return {radius * heading.x, radius * heading.y, std::sqrt(1 - area)};
}

}  // namespace scarp
