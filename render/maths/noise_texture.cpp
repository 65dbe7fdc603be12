#include "scarp/render/maths/noise_texture.hpp"

#include "scarp/core/toml.hpp"
#include "scarp/gen/recipe.hpp"

namespace scarp {

const NoiseTexture& NoiseTexture::shared() {
  static const NoiseTexture grain;
  return grain;
}

NoiseTexture::NoiseTexture() : texels_({side, side}, Imath::V4f(0)) {
  // Spectral synthesis tiles, and has no lattice to show.
  const Grid<float> noise =
      Recipe(parse_toml("algorithm = 'spectral'\nhurst = 0.3\nsize = " + std::to_string(side)))
          .generate()
          .heights;
  const auto at = [&](int x, int y) { return noise(x & (side - 1), y & (side - 1)); };
  Imath::V4d sum(0);
  Imath::V4d squares(0);
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      texels_(x, y) = {at(x, y), at(x + 1, y) - at(x - 1, y), at(x, y + 1) - at(x, y - 1), 0};
      sum += Imath::V4d(texels_(x, y));
      squares += Imath::V4d(texels_(x, y) * texels_(x, y));
    }
  }
  const Imath::V4d mean = sum / (side * side);
  for (int part = 0; part < 3; ++part) {
    const double deviation = std::sqrt(squares[part] / (side * side) - mean[part] * mean[part]);
    for (Imath::V4f& texel : texels_.values())
      texel[part] = static_cast<float>((texel[part] - mean[part]) / deviation);
  }
}

float NoiseTexture::on_sphere(const Vec3& direction, float frequency) const {
  // The weights' squares sum to 1, which keeps the deviation.
  const Vec3 weights = unit(direction * direction);
  return weights.dot({at({direction.y, direction.z}, frequency).height,
                      at({direction.z + 0.3f, direction.x + 0.7f}, frequency).height,
                      at({direction.x + 0.6f, direction.y + 0.2f}, frequency).height});
}

}  // namespace scarp
