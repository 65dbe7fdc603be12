// What the height tracer hands to its vector kernel.
#pragma once

#include <array>

#include "scarp/core/grid.hpp"

namespace scarp {

struct HeightPyramid {
  const float* heights;
  float base;  ///< A vertex's z is (height - base) × scale.
  float scale;
  const float* peaks;
  const float* troughs;  ///< Null unless rays are likely to pass beneath.
  int stride;            ///< Of a row of `peaks` and `troughs`.
  Size cells;
  float film;   ///< A ray that enters a cell less than this below the ground has come from above.
  float nudge;  ///< In cells: more than the rounding of a place.

  /// Where in `peaks` the squares of 2^level cells a side begin.
  static int first_row(int cell_rows, int level) {
    return cell_rows - (cell_rows >> (level - 1)) + level - 1;
  }
};

/// Rays, a field at a time. x and y are in cells, z and the distances t and `end` in the world's units.
class RayQueue {
 public:
  enum Field { x, y, z, dx, dy, dz, t, end, level, number, count };
  static constexpr int capacity = 1536;
  static constexpr int max_lanes = 16;

  float* operator[](int field) { return fields_[field].data(); }

  void add(const std::array<float, count>& ray) {
    for (int field = 0; field < count; ++field) fields_[field][size] = ray[field];
    ++size;
  }

  int size = 0;

 private:
  /// With room for two whole vectors at the end.
  alignas(64) std::array<std::array<float, capacity + 2 * max_lanes>, count> fields_{};
};

struct RayQueues {
  RayQueue at_squares;
  RayQueue at_cells;
  RayQueue landed;  ///< With t at the hit, and the ground's rise over a cell in dx and dy. dz is negative on
                    ///< its underside.
};

/// Takes every ray that is at a square or a cell to its end. Those that hit are added to `landed`.
void walk_pyramid(const HeightPyramid& pyramid, RayQueues& queues);

}  // namespace scarp
