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

Voxels as_distances(const Voxels& field, const Vec3& cell) {
  constexpr float least_slope = 0.5f;
  const int side = field.side();
  const int last = field.layers() - 1;
  Voxels distances(side, field.layers());
  parallel_for(side, [&](int y) {
    for (int x = 0; x < side; ++x) {
      for (int z = 0; z <= last; ++z) {
        const Vec3 rise(field(x + 1, y, z) - field(x - 1, y, z), field(x, y + 1, z) - field(x, y - 1, z),
                        field(x, y, std::min(z + 1, last)) - field(x, y, std::max(z - 1, 0)));
        distances(x, y, z) = field(x, y, z) / std::max((rise / cell).length() / 2, least_slope);
      }
    }
  });
  // That is too much wherever the field levels off, so nearer estimates are handed on along each axis.
  const auto limit = [](float& own, float other, float step) {
    own = std::copysign(std::min(std::abs(own), std::abs(other) + step), own);
  };
  for (const Imath::V2i& way : {Imath::V2i(1, 0), Imath::V2i(-1, 0), Imath::V2i(0, 1), Imath::V2i(0, -1)}) {
    parallel_for(side, [&](int line) {
      for (int step = 0; step < side + side / 4; ++step) {
        const Imath::V2i at = way * step + Imath::V2i(way.y, way.x) * line;
        for (int z = 0; z <= last; ++z)
          limit(distances(at.x, at.y, z), distances(at.x - way.x, at.y - way.y, z), cell.x);
      }
    });
  }
  parallel_for(side, [&](int y) {
    for (int x = 0; x < side; ++x) {
      for (int z = 1; z <= last; ++z) limit(distances(x, y, z), distances(x, y, z - 1), cell.z);
      for (int z = last; z > 0; --z) limit(distances(x, y, z - 1), distances(x, y, z), cell.z);
    }
  });
  return distances;
}

}  // namespace scarp
