// What the height tracer hands to its vector kernel.
#pragma once

#include <array>

#include "scarp/render/maths/vectors.hpp"

namespace scarp {

struct HeightPyramid {
  const float* heights;
  float base;  ///< A vertex's z is (height - base) × scale.
  float scale;
  const float* peaks;
  const float* troughs;  ///< Null unless rays are likely to pass beneath.
  int stride;            ///< Of a row of `peaks` and `troughs`.
  Size cells;
  int skipped;  ///< Levels. A square of level n is 2^(n + skipped) cells a side.
  float film;   ///< A ray that enters a cell less than this below the ground has come from above.
  float nudge;  ///< In cells: more than the rounding of a place.
  Vec2 half_extent;
  Vec2 cells_per_unit;

  /// Where in `peaks` a level begins, for the rows that level 0 would have.
  static int first_row(int cell_rows, int level) {
    return cell_rows - (cell_rows >> (level - 1)) + level - 1;
  }
};

/// Rays, a field at a time. While they walk, x and y are in cells, and z and the distances t and `end` in the
/// world's units.
class RayQueue {
 public:
  enum Field { x, y, z, dx, dy, dz, t, end, level, number, count };
  static constexpr int capacity = 1536;
  static constexpr int max_lanes = 16;

  static constexpr std::ptrdiff_t stride =
      capacity + max_lanes;  ///< With room for a whole vector at the end.

  float* operator[](int field) { return &fields_[field * stride]; }

  void add(const Ray& ray, float reach, int id) {
    const auto& [origin, direction] = ray;
    const int i = size++;
    for (int axis = 0; axis < 3; ++axis) {
      (*this)[x + axis][i] = origin[axis];
      (*this)[dx + axis][i] = direction[axis];
    }
    (*this)[end][i] = reach;
    (*this)[number][i] = static_cast<float>(id);
  }

  int size = 0;

 private:
  alignas(64) std::array<float, count * stride> fields_{};
};

struct RayQueues {
  RayQueue waiting;  ///< In the world, each to be traced from t to `end`.
  RayQueue at_squares;
  RayQueue at_cells;
  RayQueue
      landed;  ///< Its `number` is the place in `waiting`, t is from there, and dx, dy and dz are a normal.
};

/// Where some rays start, which ways they go, and the stretch in which any of them runs.
struct RayBundle {
  Box origins;
  Box directions;
  Span span;
};

/// Cuts each waiting ray to a box, and gives the bundle of those that pass through it.
RayBundle clip_rays(const Box& box, RayQueue& waiting);

/// Cuts each waiting ray to `span`, and takes it to its end. Those that hit are put in `landed`.
void walk_pyramid(const HeightPyramid& pyramid, Span span, RayQueues& queues);

}  // namespace scarp
