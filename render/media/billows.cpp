#include "scarp/render/media/billows.hpp"

#include "scarp/core/parallel.hpp"
#include "scarp/render/maths/lattice_hash.hpp"

namespace scarp {
namespace {

/// The square of the distance to the nearest of some points, one in each cell of a lattice that repeats.
float nearest_point(const Vec3& place, int period) {
  const Imath::V3i home(place);
  float least = 1;
  for (int neighbour = 0; neighbour < 27; ++neighbour) {
    const Imath::V3i cell = home + Imath::V3i(neighbour % 3 - 1, neighbour / 3 % 3 - 1, neighbour / 9 - 1);
    const LatticeHash dice((cell.x + period) % period, (cell.y + period) % period,
                           (cell.z + period) % period + period);
    least = std::min(least, (Vec3(cell) + Vec3(dice[0], dice[1], dice[2]) - place).length2());
  }
  return least;
}

}  // namespace

const Billows& Billows::shared() {
  static const Billows billows;
  return billows;
}

Billows::Billows() : voxels_(across * cells_per_billow, across * cells_per_billow) {
  constexpr int small_across = 19;
  constexpr float mean_square = 0.29f;  // Of that distance.
  constexpr float plumpness = 0.64f;
  const int side = voxels_.side();
  parallel_for(side, [&](int y) {
    for (int index = 0; index < side * side; ++index) {
      const Vec3 share = Vec3(Imath::V3i(index / side, y, index % side)) / static_cast<float>(side);
      const auto octave = [&](int period) {
        const auto count = static_cast<float>(period);
        return (mean_square - nearest_point(share * count, period)) * (plumpness * across / count);
      };
      voxels_(index / side, y, index % side) = octave(across) + octave(small_across);
    }
  });
}

}  // namespace scarp
