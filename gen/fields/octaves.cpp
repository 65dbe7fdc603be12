#include "scarp/gen/fields/octaves.hpp"

#include "scarp/gen/maths/normal.hpp"
#include "scarp/gen/maths/portable.hpp"

namespace scarp {
namespace {

using Vector = std::array<double, 4>;

constexpr std::array<Vector, 4> own_axes = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}}};

double dot(const Vector& a, const Vector& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3]; }

/// Gram-Schmidt on Gaussian vectors favours no direction.
std::array<Vector, 4> random_axes(std::uint64_t key, int dimensions) {
  std::array<Vector, 4> axes{};
  for (int row = 0; row < dimensions; ++row) {
    Vector& axis = axes[row];
    for (int n = 0; n < dimensions; ++n) axis[n] = normal(hash(key, row, n));
    for (int earlier = 0; earlier < row; ++earlier) {
      const double overlap = dot(axis, axes[earlier]);
      for (int n = 0; n < dimensions; ++n) axis[n] -= overlap * axes[earlier][n];
    }
    const double length = std::sqrt(dot(axis, axis));
    for (double& component : axis) component /= length;
  }
  return axes;
}

}  // namespace

std::vector<Octave> make_octaves(std::uint64_t seed, int dimensions, const Fractal& fractal, double skew) {
  std::vector<Octave> octaves(fractal.octaves);
  for (int index = 0; index < fractal.octaves; ++index) {
    Octave& octave = octaves[index];
    octave.key = hash(seed, dimensions, index);
    octave.amplitude = static_cast<float>(portable::exp2(-fractal.hurst * index));
    const std::array<Vector, 4> axes = fractal.aligned ? own_axes : random_axes(octave.key, dimensions);
    for (int row = 0; row < dimensions; ++row) {
      octave.shift[row] = fractal.aligned ? 0 : static_cast<float>(uniform(hash(octave.key, row)));
      for (int n = 0; n < dimensions; ++n) {
        const double sum = axes[0][n] + axes[1][n] + axes[2][n] + axes[3][n];
        octave.matrix[row][n] = static_cast<float>((axes[row][n] + skew * sum) * portable::exp2(index));
      }
    }
  }
  return octaves;
}

}  // namespace scarp
