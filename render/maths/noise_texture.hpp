// Detail finer than the terrain's own samples: one small tile of fractal noise, read at many scales.
#pragma once

#include "scarp/core/grid.hpp"
#include "scarp/render/maths/vectors.hpp"

namespace scarp {

class NoiseTexture {
 public:
  struct Value {
    float height;  ///< Of mean 0 and deviation 1.
    Vec2 slope;    ///< Its gradient, scaled to a deviation of 1 in each part.
  };

  static const NoiseTexture& shared();

  /// The tile repeats `frequency` times in a unit of `place`. Its finest bumps are 1/100 of a tile across.
  Value at(const Vec2& place, float frequency) const {
    const Vec2 texel = place * (frequency * side);
    const int x = static_cast<int>(std::floor(texel.x));
    const int y = static_cast<int>(std::floor(texel.y));
    const auto fetch = [&](int column, int row) -> const Imath::V4f& {
      return texels_(column & (side - 1), row & (side - 1));
    };
    const float across = texel.x - static_cast<float>(x);
    const Imath::V4f mixed =
        blend(blend(fetch(x, y), fetch(x + 1, y), across),
              blend(fetch(x, y + 1), fetch(x + 1, y + 1), across), texel.y - static_cast<float>(y));
    return {mixed.x, {mixed.y, mixed.z}};
  }

  /// Noise over a sphere, with no seam: three planar readings, weighted by how each faces the point.
  float on_sphere(const Vec3& direction, float frequency) const;

 private:
  static constexpr int side = 256;
  NoiseTexture();

  Grid<Imath::V4f> texels_;
};

}  // namespace scarp
