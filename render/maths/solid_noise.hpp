// Noise that fills space, so that it is the same on a cliff as on a plain: one small block, read at many
// scales.
#pragma once

#include <vector>

#include "scarp/render/maths/vectors.hpp"

namespace scarp {

class SolidNoise {
 public:
  struct Value {
    float level = 0;  ///< Of mean 0 and deviation 1.
    Vec3 slope{0};    ///< Its gradient, scaled to a deviation of 1 in each part.
  };

  /// Its true gradient, over its `slope` and times its size.
  static constexpr float steepness = 0.62f;

  static const SolidNoise& shared();

  /// Its blobs are from about `size` to eight times that across.
  Value at(const Vec3& place, float size) const {
    // The block is read aslant, so that level ground does not meet the same slice of it again and again.
    const Vec3 texel = Vec3(place.dot(slant.x), place.dot(slant.y), place.dot(slant.z)) * (1 / size);
    const Imath::V3i first = cell_at(texel);
    const Vec3 within = texel - Vec3(first);
    const auto mixed = [](Texel from, Texel to, float share) { return from + (to - from) * share; };
    std::array<Texel, 4> rows;
#pragma GCC unroll 4
    for (int corner = 0; corner < 4; ++corner) {
      const Texel* row =
          &texels_[((((first.z + corner / 2) & mask) * side) + ((first.y + corner % 2) & mask)) * side];
      rows[corner] = mixed(row[first.x & mask], row[(first.x + 1) & mask], within.x);
    }
    const Texel value = mixed(mixed(rows[0], rows[1], within.y), mixed(rows[2], rows[3], within.y), within.z);
    return {value[3], {value[0], value[1], value[2]}};
  }

  /// The same, fading to its mean as a pixel of width `footprint` comes to hide it.
  Value seen_at(const Vec3& place, float size, float footprint) const {
    const float contrast = smoothstep(7 * size, 2 * size, footprint);
    if (contrast == 0) return {};
    const Value value = at(place, size);
    return {value.level * contrast, value.slope * contrast};
  }

 private:
  using Texel [[gnu::vector_size(16)]] = float;

  static constexpr int side = 32;
  static constexpr int mask = side - 1;
  static constexpr Frame slant{
      {0.7854f, 0.4512f, -0.4237f}, {-0.2571f, 0.8606f, 0.4397f}, {0.5630f, -0.2364f, 0.7919f}};

  SolidNoise();

  std::vector<Texel> texels_;  ///< The slope in the world's axes, and then the level.
};

struct TextureOctave {
  float size;
  float weight;
};

/// For a texture that has detail at every size, of which only that near the `finest` is drawn. The sizes are
/// powers of two, and the first and last fade so as to keep their variance. So nothing slides or pops as a
/// camera moves.
template <int count>
std::array<TextureOctave, count> octaves_from(float finest) {
  constexpr Span sizes{1e-6f, 1e6f};  // A ray that has bounced has no footprint, or an endless one.
  const float rung = std::log2(std::clamp(finest, sizes.enter, sizes.leave));
  const float first = std::floor(rung);
  std::array<TextureOctave, count> octaves;
  for (float size = std::exp2(first); TextureOctave & octave : octaves) {
    octave = {size, 1};
    size *= 2;
  }
  octaves.front().weight = std::sqrt(1 - (rung - first));
  octaves.back().weight = std::sqrt(rung - first);
  return octaves;
}

/// The direction in which `sheared` moves a place. Any would do.
inline constexpr Vec3 shear_axis(0.6f, 0.48f, 0.64f);

/// Noise that is read here is drawn out along the lines where `level` is constant.
inline Vec3 sheared(const Vec3& place, float level) { return place + shear_axis * level; }

}  // namespace scarp
