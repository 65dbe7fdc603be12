// Each ray walks a pyramid of greatest heights: over a square that it clears, up a level on leaving that
// square's parent, and down a level where it does not clear. Rays wait in two queues, at squares and at
// single cells, so that every lane of a vector does the same work.
//
// Highway compiles all but the end of this file once for each instruction set.
#include "scarp/render/shapes/height_walk.hpp"

#include <cstdint>
#include <cstring>
#include <limits>
#include <mutex>

#include "scarp/render/maths/vector_width.hpp"

// The kernel keeps vectors in structs, which these targets' vectors cannot be.
#define HWY_DISABLED_TARGETS \
  (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV | HWY_SSSE3 | HWY_SSE4)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "scarp/render/shapes/height_walk.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace scarp::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Field = RayQueue::Field;

constexpr hn::CappedTag<float, RayQueue::max_lanes> floats;
constexpr hn::RebindToSigned<decltype(floats)> ints;
using Floats = hn::Vec<decltype(floats)>;
using Ints = hn::Vec<decltype(ints)>;
using Mask = hn::Mask<decltype(floats)>;
constexpr float infinity = std::numeric_limits<float>::infinity();
constexpr int lanes = hn::MaxLanes(floats);

HWY_INLINE Floats all(float value) { return hn::Set(floats, value); }
HWY_INLINE Ints all(int value) { return hn::Set(ints, value); }
HWY_INLINE Ints where(Mask mask, Ints value) { return hn::IfThenElseZero(hn::RebindMask(ints, mask), value); }

/// For numbers in range. Highway's own conversion spends three more instructions on those that are not.
HWY_INLINE Ints truncated(Floats x) {
#if HWY_TARGET == HWY_AVX2
  return Ints{_mm256_cvttps_epi32(x.raw)};
#else
  return hn::ConvertTo(ints, x);
#endif
}

/// Their numbers, in order.
HWY_INLINE Ints chosen_lanes(Mask chosen) {
#if HWY_TARGET == HWY_AVX2
  // Highway's own table for this is a local array, which GCC copies at every call.
  static constexpr auto orders = [] {
    std::array<std::array<std::uint8_t, lanes>, 1 << lanes> table{};
    for (int bits = 0; bits < 1 << lanes; ++bits) {
      for (int lane = 0, count = 0; lane < lanes; ++lane) {
        if (bits >> lane & 1) table[bits][count++] = lane;
      }
    }
    return table;
  }();
  const hn::Rebind<std::uint8_t, decltype(ints)> bytes;
  return hn::PromoteTo(ints, hn::LoadU(bytes, orders[_mm256_movemask_ps(chosen.raw)].data()));
#else
  return hn::Compress(hn::Iota(ints, 0), hn::RebindMask(ints, chosen));
#endif
}

/// A vector of rays from a queue, and the square that each is over.
struct Rays {
  HWY_INLINE Rays(RayQueue& queue, int first) : is_live(hn::FirstN(floats, std::max(queue.size - first, 0))) {
    for (int field = 0; field < Field::count; ++field)
      fields[field] = hn::LoadU(floats, queue[field] + first);
    per_column = all(1.f) / fields[Field::dx];
    per_row = all(1.f) / fields[Field::dy];
  }

  /// Finds the square of `squares_level` that each is over, and where it leaves that.
  HWY_INLINE void locate(const HeightPyramid& pyramid, Ints squares_level) {
    // Nudged along the ray, so that one which has reached an edge is in the square beyond it.
    const Floats x =
        at(Field::x, Field::dx, fields[Field::t]) + hn::CopySign(all(pyramid.nudge), fields[Field::dx]);
    const Floats y =
        at(Field::y, Field::dy, fields[Field::t]) + hn::CopySign(all(pyramid.nudge), fields[Field::dy]);
    const Mask is_over = hn::And(
        hn::And(hn::Min(x, y) >= all(0.f), x < all(static_cast<float>(pyramid.cells.width))),
        hn::And(fields[Field::t] < fields[Field::end], y < all(static_cast<float>(pyramid.cells.height))));
    is_live = hn::And(is_live, is_over);
    column = where(is_live, truncated(x)) >> squares_level;
    row = where(is_live, truncated(y)) >> squares_level;

    const Ints next_column = column + where(fields[Field::dx] > all(0.f), all(1));
    const Ints next_row = row + where(fields[Field::dy] > all(0.f), all(1));
    const Floats to_column =
        (hn::ConvertTo(floats, next_column << squares_level) - fields[Field::x]) * per_column;
    const Floats to_row = (hn::ConvertTo(floats, next_row << squares_level) - fields[Field::y]) * per_row;
    exit = hn::Min(to_column, to_row);
    const Ints edge = hn::IfThenElse(hn::RebindMask(ints, to_column < to_row), next_column, next_row);
    leaves_parent = hn::RebindMask(floats, (edge & all(1)) == all(0));
  }

  HWY_INLINE Floats at(Field origin, Field direction, Floats t) const {
    return hn::MulAdd(fields[direction], t, fields[origin]);
  }
  HWY_INLINE Floats z_at(Floats t) const { return at(Field::z, Field::dz, t); }

  /// Appends the chosen rays, from one field on. The queue may be the one that they came from.
  HWY_INLINE void move(Mask chosen, RayQueue& queue, int& size, Field first = Field::x) const {
    const auto order = hn::IndicesFromVec(floats, chosen_lanes(chosen));
    for (int field = first; field < Field::count; ++field) {
      hn::StoreU(hn::TableLookupLanes(fields[field], order), floats, queue[field] + size);
    }
    size += static_cast<int>(hn::CountTrue(floats, chosen));
  }

  Floats fields[Field::count];
  Floats per_column, per_row, exit;
  Ints column, row;
  Mask is_live, leaves_parent;
};

/// On some processors, plain loads are quicker than the instruction for this.
HWY_INLINE Floats gathered(const float* values, Ints places) {
  std::array<std::int32_t, lanes> indices;
  std::array<float, lanes> loaded;
  hn::StoreU(places, ints, indices.data());
  for (int lane = 0; lane < lanes; ++lane) loaded[lane] = values[indices[lane]];
  return hn::LoadU(floats, loaded.data());
}

/// The heights round a vector of cells. Two neighbours are one load, where a gather would make two.
struct Corners {
  HWY_INLINE Corners(const float* heights, int stride, Ints first) {
    std::array<std::int32_t, lanes> firsts;
    std::array<float, 4 * lanes> loaded;
    hn::StoreU(first, ints, firsts.data());
    for (int lane = 0; lane < lanes; ++lane) {
      using Pair = float __attribute__((vector_size(8)));
      Pair north;
      Pair south;
      std::memcpy(&north, heights + firsts[lane], sizeof(Pair));
      std::memcpy(&south, heights + firsts[lane] + stride, sizeof(Pair));
      const auto cell = __builtin_shufflevector(north, south, 0, 1, 2, 3);
      std::memcpy(&loaded[4 * lane], &cell, sizeof(cell));
    }
    hn::LoadInterleaved4(floats, loaded.data(), north_west, north_east, south_west, south_east);
  }

  Floats north_west, north_east, south_west, south_east;
};

/// A ray that has reached a cell waits there.
HWY_INLINE void step_over_square(const HeightPyramid& pyramid, Rays& rays) {
  const Mask is_walking = rays.fields[Field::level] > all(0.f);
  const Ints level = hn::Max(where(rays.is_live, truncated(rays.fields[Field::level])), all(1));
  rays.locate(pyramid, level);
  const Ints first_row =
      all(pyramid.cells.height - 1) - (all(pyramid.cells.height) >> (level - all(1))) + level;
  const Ints square = where(rays.is_live, (first_row + rays.row) * all(pyramid.stride) + rays.column);
  const Floats entry = rays.z_at(rays.fields[Field::t]);
  Mask clears = hn::Min(entry, rays.z_at(rays.exit)) > gathered(pyramid.peaks, square);
  if (pyramid.troughs)
    clears = hn::Or(clears, hn::Max(entry, rays.z_at(rays.exit)) < gathered(pyramid.troughs, square));
  clears = hn::And(clears, is_walking);
  rays.fields[Field::t] = hn::IfThenElse(clears, rays.exit, rays.fields[Field::t]);
  rays.fields[Field::level] += hn::IfThenElse(clears, hn::IfThenElseZero(rays.leaves_parent, all(1.f)),
                                              hn::IfThenElseZero(is_walking, all(-1.f)));
}

void step_at_squares(const HeightPyramid pyramid, RayQueue& squares, RayQueue& cells) {
  constexpr int steps = 3;  // Sorting the rays costs as much as a step, so each takes a few.
  int kept = 0;
  // Two vectors at once, since each step must wait for the last.
  for (int first = 0; first < squares.size; first += 2 * lanes) {
    std::array pair = {Rays(squares, first), Rays(squares, first + lanes)};
    for (int step = 0; step < steps; ++step) {
      step_over_square(pyramid, pair[0]);
      step_over_square(pyramid, pair[1]);
    }
    for (const Rays& rays : pair) {
      const Mask is_at_cell = rays.fields[Field::level] == all(0.f);
      rays.move(hn::And(rays.is_live, is_at_cell), cells, cells.size);
      rays.move(hn::AndNot(is_at_cell, rays.is_live), squares, kept);
    }
  }
  squares.size = kept;
}

/// What a vector of rays has hit.
struct Landings {
  Mask has_hit;
  Floats east, south, side;  ///< As a landed ray has them.
};

HWY_INLINE Landings step_over_cell(const HeightPyramid& pyramid, Rays& rays, const Corners& corners) {
  const Floats north_west = (corners.north_west - all(pyramid.base)) * all(pyramid.scale);
  const Floats east = (corners.north_east - corners.north_west) * all(pyramid.scale);
  const Floats south = (corners.south_west - corners.north_west) * all(pyramid.scale);
  const Floats twist = (corners.south_east - corners.south_west) * all(pyramid.scale) - east;

  // A ray's height over the ground is linear on each side of the cell's diagonal.
  const Floats x = rays.fields[Field::x] - hn::ConvertTo(floats, rays.column);
  const Floats y = rays.fields[Field::y] - hn::ConvertTo(floats, rays.row);
  const Floats dx = rays.fields[Field::dx];
  const Floats dy = rays.fields[Field::dy];
  const Floats entry = rays.fields[Field::t];
  const Floats crossing = (all(1.f) - x - y) / (dx + dy);
  const Floats diagonal = hn::IfThenElse(crossing > entry, hn::Min(crossing, rays.exit), entry);
  const auto gap_at = [&](Floats t) HWY_ATTR {
    const Floats across = hn::MulAdd(dx, t, x);
    const Floats down = hn::MulAdd(dy, t, y);
    const Floats plane = hn::MulAdd(across, east, hn::MulAdd(down, south, north_west));
    return hn::NegMulAdd(hn::Max(across + down - all(1.f), all(0.f)), twist, rays.z_at(t) - plane);
  };
  // Over a hole they are NaN, and every comparison fails.
  Floats gaps[] = {gap_at(entry), gap_at(diagonal), gap_at(rays.exit)};
  // A ray that sets out from the underside is within the film too, but has not come through it.
  const Mask sets_out = hn::And(entry == all(0.f), gaps[2] < gaps[0]);
  const Floats film =
      hn::IfThenElse(sets_out, all(pyramid.film < infinity ? 0 : infinity), all(pyramid.film));
  const Floats side = hn::IfThenElse(gaps[0] + film < all(0.f), all(-1.f), all(1.f));
  for (Floats& gap : gaps) gap *= side;
  const Mask is_early = gaps[1] < all(0.f);
  const Mask has_hit = hn::And(rays.is_live, hn::Or(is_early, gaps[2] < all(0.f)));
  const Floats from = hn::IfThenElse(is_early, entry, diagonal);
  const Floats above = hn::ZeroIfNegative(hn::IfThenElse(is_early, gaps[0], gaps[1]));
  const Floats share = above / (above - hn::IfThenElse(is_early, gaps[1], gaps[2]));
  const Floats distance = hn::MulAdd(hn::IfThenElse(is_early, diagonal, rays.exit) - from, share, from);
  const Floats far_twist = hn::IfThenElseZero(hn::MulAdd(dx + dy, distance, x + y) > all(1.f), twist);

  rays.fields[Field::t] = hn::IfThenElse(has_hit, distance, rays.exit);
  rays.is_live = hn::AndNot(has_hit, rays.is_live);
  return {has_hit, east + far_twist, south + far_twist, side};
}

void step_at_cells(const HeightPyramid pyramid, RayQueue& squares, RayQueue& cells, RayQueue& landed) {
  int kept = 0;
  const int stride = pyramid.cells.width + 1;
  for (int first = 0; first < cells.size; first += 2 * lanes) {
    std::array pair = {Rays(cells, first), Rays(cells, first + lanes)};
    pair[0].locate(pyramid, all(0));
    pair[1].locate(pyramid, all(0));
    const std::array corners = {Corners(pyramid.heights, stride, pair[0].row * all(stride) + pair[0].column),
                                Corners(pyramid.heights, stride, pair[1].row * all(stride) + pair[1].column)};
    const std::array landings = {step_over_cell(pyramid, pair[0], corners[0]),
                                 step_over_cell(pyramid, pair[1], corners[1])};
    for (int half = 0; half < 2; ++half) {
      Rays& rays = pair[half];
      rays.fields[Field::level] = hn::IfThenElseZero(rays.leaves_parent, all(1.f));
      rays.move(hn::And(rays.is_live, rays.leaves_parent), squares, squares.size);
      rays.move(hn::AndNot(rays.leaves_parent, rays.is_live), cells, kept);
      rays.fields[Field::dx] = landings[half].east;
      rays.fields[Field::dy] = landings[half].south;
      rays.fields[Field::dz] = landings[half].side;
      rays.move(landings[half].has_hit, landed, landed.size, Field::dx);
    }
  }
  cells.size = kept;
}

}  // namespace

// NOLINTNEXTLINE(misc-definitions-in-headers): the file includes itself.
void walk(const HeightPyramid& pyramid, RayQueues& queues) {
  auto& [squares, cells, landed] = queues;
  while (squares.size + cells.size > 0) {
    step_at_cells(pyramid, squares, cells, landed);
    step_at_squares(pyramid, squares, cells);
  }
}

}  // namespace scarp::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace scarp {

HWY_EXPORT(walk);

void walk_pyramid(const HeightPyramid& pyramid, RayQueues& queues) {
  static std::once_flag chosen;
  std::call_once(chosen, [] {
    if (is_held_to_avx2()) hwy::DisableTargets(HWY_AVX2 - 1);  // Wider ones have lower bits.
  });
  HWY_DYNAMIC_DISPATCH(walk)(pyramid, queues);
}

}  // namespace scarp
#endif
