// Each ray walks a pyramid of greatest heights: over a square that it clears, up a level on leaving that
// square's parent, and down a level where it does not clear. Rays wait in two queues, at squares and at
// single cells, so that every lane of a vector does the same work.
//
// Highway compiles all but the end of this file once for each instruction set.
#include "scarp/render/shapes/height_walk.hpp"

#include <cstdint>
#include <cstring>

#include "scarp/gen/maths/vector_width.hpp"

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

/// Appends the chosen lanes of some vectors to a queue, which may be the one that they came from.
class Appender {
 public:
  HWY_INLINE Appender(Mask chosen, RayQueue& queue, int& size)
      : order_(chosen_lanes(chosen)), end_(queue[0] + size) {
    size += static_cast<int>(hn::CountTrue(floats, chosen));
  }

  HWY_INLINE void put(int field, Floats value) const {
    hn::StoreU(hn::TableLookupLanes(value, hn::IndicesFromVec(floats, order_)), floats,
               end_ + field * RayQueue::stride);
  }

 private:
  Ints order_;
  float* end_;
};

/// A vector of rays where they lie in a queue.
struct Rays {
  HWY_INLINE Floats operator[](int field) const { return hn::Load(floats, queue[field] + first); }
  HWY_INLINE void set(int field, Floats value) const { hn::Store(value, floats, queue[field] + first); }
  HWY_INLINE Floats at(Field origin, Field direction, Floats t) const {
    return hn::MulAdd((*this)[direction], t, (*this)[origin]);
  }
  HWY_INLINE Floats z_at(Floats t) const { return at(Field::z, Field::dz, t); }

  HWY_INLINE void move(Mask chosen, RayQueue& target, int& size) const {
    const Appender to(chosen, target, size);
    for (int field = 0; field < Field::count; ++field) to.put(field, (*this)[field]);
  }

  RayQueue& queue;
  int first;
};

/// The square that each of a vector of rays is over, and where it leaves that.
struct Crossing {
  HWY_INLINE void start(const Rays& rays) {
    is_live = hn::FirstN(floats, rays.queue.size - rays.first);
    per_column = all(1.f) / rays[Field::dx];
    per_row = all(1.f) / rays[Field::dy];
  }

  HWY_INLINE void locate(const HeightPyramid& pyramid, const Rays& rays, Ints level, int parent_side) {
    // Nudged along the ray, so that one which has reached an edge is in the square beyond it.
    const Floats x =
        rays.at(Field::x, Field::dx, rays[Field::t]) + hn::CopySignToAbs(all(pyramid.nudge), rays[Field::dx]);
    const Floats y =
        rays.at(Field::y, Field::dy, rays[Field::t]) + hn::CopySignToAbs(all(pyramid.nudge), rays[Field::dy]);
    const Mask is_over = hn::And(
        hn::And(hn::Min(x, y) >= all(0.f), x < all(static_cast<float>(pyramid.cells.width))),
        hn::And(rays[Field::t] < rays[Field::end], y < all(static_cast<float>(pyramid.cells.height))));
    is_live = hn::And(is_live, is_over);
    column = truncated(x) >> level;
    row = truncated(y) >> level;

    const auto is_forward = [](Floats step) HWY_ATTR { return where(step > all(0.f), all(1)); };
    const Ints next_column = column + is_forward(rays[Field::dx]);
    const Ints next_row = row + is_forward(rays[Field::dy]);
    const Floats to_column = (hn::ConvertTo(floats, next_column << level) - rays[Field::x]) * per_column;
    const Floats to_row = (hn::ConvertTo(floats, next_row << level) - rays[Field::y]) * per_row;
    exit = hn::Min(to_column, to_row);
    const Ints edge = hn::IfThenElse(hn::RebindMask(ints, to_column < to_row), next_column, next_row);
    leaves_parent = hn::RebindMask(floats, (edge & all(parent_side - 1)) == all(0));
  }

  Floats per_column, per_row, exit;
  Ints column, row;
  Mask is_live, leaves_parent;
};

/// Some vectors of a queue. One step is a long chain of instructions that each wait for the last, so it is
/// cut into short stages, and each stage is taken by the whole block.
class Block {
 public:
  static constexpr int most_rays = 128;

  HWY_INLINE Block(RayQueue& queue, int first)
      : queue_(queue), first_(first), rays_(std::min(queue.size - first, most_rays)) {
    each([](const Rays& rays, Crossing& crossing, int) HWY_ATTR { crossing.start(rays); });
  }

  /// Calls `stage(rays, crossing, lane)`, where `lane` counts from the start of the block.
  template <class Stage>
  HWY_INLINE void each(const Stage& stage) {
    for (int vector = 0; vector * lanes < rays_; ++vector)
      stage(Rays{queue_, first_ + vector * lanes}, crossings_[vector], vector * lanes);
  }

  /// Calls `load(lane, place)`. On some processors, plain loads are quicker than AVX2's gather.
  template <class Load>
  HWY_INLINE void gather(const Load& load) const {
    for (int first = 0; first < rays_; first += lanes) {
#pragma GCC unroll 16
      for (int lane = 0; lane < lanes; ++lane) load(first + lane, places_[first + lane]);
    }
  }

  HWY_INLINE void gather(const float* values, float* found) const {
    if constexpr (lanes < 16) return gather([&](int lane, int place) { found[lane] = values[place]; });
    for (int first = 0; first < rays_; first += lanes)
      hn::Store(hn::GatherIndex(floats, values, hn::Load(ints, &places_[first])), floats, found + first);
  }

  HWY_INLINE void look_up(int lane, Ints places) { hn::Store(places, ints, &places_[lane]); }

 private:
  RayQueue& queue_;
  int first_;
  int rays_;
  std::array<Crossing, most_rays / lanes> crossings_;
  alignas(64) std::array<std::int32_t, most_rays> places_;
};

/// A ray that has reached a cell waits there.
HWY_INLINE void step_over_squares(const HeightPyramid& pyramid, Block& block) {
  const int rows = pyramid.cells.height >> pyramid.skipped;
  block.each([&](const Rays& rays, Crossing& crossing, int lane) HWY_ATTR {
    const Ints level = hn::Max(truncated(rays[Field::level]), all(1));
    crossing.locate(pyramid, rays, level + all(pyramid.skipped), 2);
    const Ints first_row = all(rows - 1) - (all(rows) >> (level - all(1))) + level;
    block.look_up(
        lane, where(crossing.is_live, (first_row + crossing.row) * all(pyramid.stride) + crossing.column));
  });
  alignas(64) std::array<float, Block::most_rays> peaks;
  alignas(64) std::array<float, Block::most_rays> troughs;
  block.gather(pyramid.peaks, peaks.data());
  if (pyramid.troughs) block.gather(pyramid.troughs, troughs.data());
  block.each([&](const Rays& rays, const Crossing& crossing, int lane) HWY_ATTR {
    const Mask is_walking = rays[Field::level] > all(0.f);
    const Floats entry = rays.z_at(rays[Field::t]);
    const Floats exit = rays.z_at(crossing.exit);
    Mask clears = hn::Min(entry, exit) > hn::Load(floats, &peaks[lane]);
    if (pyramid.troughs) clears = hn::Or(clears, hn::Max(entry, exit) < hn::Load(floats, &troughs[lane]));
    clears = hn::And(clears, is_walking);
    rays.set(Field::t, hn::IfThenElse(clears, crossing.exit, rays[Field::t]));
    rays.set(Field::level,
             rays[Field::level] + hn::IfThenElse(clears, hn::IfThenElseZero(crossing.leaves_parent, all(1.f)),
                                                 hn::IfThenElseZero(is_walking, all(-1.f))));
  });
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): no store to a queue can be taken to change a copy.
void step_at_squares(const HeightPyramid pyramid, RayQueue& squares, RayQueue& cells) {
  constexpr int steps = 3;  // Sorting the rays costs as much as a step, so each takes a few.
  int kept = 0;
  for (int first = 0; first < squares.size; first += Block::most_rays) {
    Block block(squares, first);
    for (int step = 0; step < steps; ++step) step_over_squares(pyramid, block);
    block.each([&](const Rays& rays, const Crossing& crossing, int) HWY_ATTR {
      const Mask is_at_cell = rays[Field::level] == all(0.f);
      rays.move(hn::And(crossing.is_live, is_at_cell), cells, cells.size);
      rays.move(hn::AndNot(is_at_cell, crossing.is_live), squares, kept);
    });
  }
  squares.size = kept;
}

/// What a vector of rays has hit.
struct Landings {
  Mask has_hit;
  Floats east, south, side;  ///< As `find_normals` takes them.
};

/// `corners` has the four heights of each ray's cell together, the northern two first.
HWY_INLINE Landings step_over_cell(const HeightPyramid& pyramid, const Rays& rays, const Crossing& cell,
                                   const float* corners) {
  Floats north_west, north_east, south_west, south_east;
  hn::LoadInterleaved4(floats, corners, north_west, north_east, south_west, south_east);
  const Floats first = (north_west - all(pyramid.base)) * all(pyramid.scale);
  const Floats east = (north_east - north_west) * all(pyramid.scale);
  const Floats south = (south_west - north_west) * all(pyramid.scale);
  const Floats twist = (south_east - south_west) * all(pyramid.scale) - east;

  // A ray's height over the ground is linear on each side of the cell's diagonal.
  const Floats x = rays[Field::x] - hn::ConvertTo(floats, cell.column);
  const Floats y = rays[Field::y] - hn::ConvertTo(floats, cell.row);
  const Floats dx = rays[Field::dx];
  const Floats dy = rays[Field::dy];
  const Floats entry = rays[Field::t];
  const Floats crossing = (all(1.f) - x - y) / (dx + dy);
  const Floats diagonal = hn::IfThenElse(crossing > entry, hn::Min(crossing, cell.exit), entry);
  const auto gap_at = [&](Floats t) HWY_ATTR {
    const Floats across = hn::MulAdd(dx, t, x);
    const Floats down = hn::MulAdd(dy, t, y);
    const Floats plane = hn::MulAdd(across, east, hn::MulAdd(down, south, first));
    return hn::NegMulAdd(hn::Max(across + down - all(1.f), all(0.f)), twist, rays.z_at(t) - plane);
  };
  // Over a hole they are NaN, and every comparison fails.
  Floats gaps[] = {gap_at(entry), gap_at(diagonal), gap_at(cell.exit)};
  // A ray that sets out from the underside is within the film too, but has not come through it.
  const Mask sets_out = hn::And(entry == all(0.f), gaps[2] < gaps[0]);
  const Floats film =
      hn::IfThenElse(sets_out, all(pyramid.film < infinity ? 0 : infinity), all(pyramid.film));
  const Floats side = hn::IfThenElse(gaps[0] + film < all(0.f), all(-1.f), all(1.f));
  for (Floats& gap : gaps) gap *= side;
  const Mask is_early = gaps[1] < all(0.f);
  const Mask has_hit = hn::And(cell.is_live, hn::Or(is_early, gaps[2] < all(0.f)));
  const Floats from = hn::IfThenElse(is_early, entry, diagonal);
  const Floats above = hn::ZeroIfNegative(hn::IfThenElse(is_early, gaps[0], gaps[1]));
  const Floats share = above / (above - hn::IfThenElse(is_early, gaps[1], gaps[2]));
  const Floats distance = hn::MulAdd(hn::IfThenElse(is_early, diagonal, cell.exit) - from, share, from);
  const Floats far_twist = hn::IfThenElseZero(hn::MulAdd(dx + dy, distance, x + y) > all(1.f), twist);

  rays.set(Field::t, hn::IfThenElse(has_hit, distance, cell.exit));
  return {has_hit, east + far_twist, south + far_twist, side};
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): no store to a queue can be taken to change a copy.
void step_at_cells(const HeightPyramid pyramid, RayQueue& squares, RayQueue& cells, RayQueue& landed) {
  int kept = 0;
  const int stride = pyramid.cells.width + 1;
  for (int first = 0; first < cells.size; first += Block::most_rays) {
    Block block(cells, first);
    block.each([&](const Rays& rays, Crossing& cell, int lane) HWY_ATTR {
      cell.locate(pyramid, rays, all(0), 2 << pyramid.skipped);
      block.look_up(lane, where(cell.is_live, cell.row * all(stride) + cell.column));
    });
    // Two neighbours are one load, where a gather would make two.
    alignas(64) std::array<float, 4 * Block::most_rays> corners;
    block.gather([&](int lane, int cell) {
      std::memcpy(&corners[4 * lane], pyramid.heights + cell, 2 * sizeof(float));
      std::memcpy(&corners[4 * lane + 2], pyramid.heights + cell + stride, 2 * sizeof(float));
    });
    std::array<Landings, Block::most_rays / lanes> landings;
    block.each([&](const Rays& rays, const Crossing& cell, int lane) HWY_ATTR {
      landings[lane / lanes] = step_over_cell(pyramid, rays, cell, &corners[4 * lane]);
      rays.set(Field::level, hn::IfThenElseZero(cell.leaves_parent, all(1.f)));
    });
    block.each([&](const Rays& rays, const Crossing& cell, int lane) HWY_ATTR {
      const auto& [has_hit, east, south, side] = landings[lane / lanes];
      const Appender to(hn::And(has_hit, rays[Field::t] <= rays[Field::end]), landed, landed.size);
      to.put(Field::dx, east);
      to.put(Field::dy, south);
      to.put(Field::dz, side);
      to.put(Field::t, rays[Field::t]);
      to.put(Field::number, rays[Field::number]);
      const Mask goes_on = hn::AndNot(has_hit, cell.is_live);
      rays.move(hn::And(goes_on, cell.leaves_parent), squares, squares.size);
      rays.move(hn::AndNot(cell.leaves_parent, goes_on), cells, kept);
    });
  }
  cells.size = kept;
}

HWY_INLINE Floats not_zero(Floats step) {
  return hn::CopySignToAbs(hn::Max(hn::Abs(step), all(1e-6f)), step);
}

void launch(const HeightPyramid& pyramid, Span span, RayQueue& waiting, RayQueue& cells) {
  cells.size = 0;
  for (int first = 0; first < waiting.size; first += lanes) {
    const Rays rays{waiting, first};
    const Floats enter = hn::Max(rays[Field::t], all(span.enter));
    const Floats length = hn::Min(rays[Field::end], all(span.leave)) - enter;
    rays.set(Field::t, enter);
    const Mask runs = hn::And(length > all(0.f), hn::FirstN(floats, waiting.size - first));
    const Appender to(runs, cells, cells.size);
    // Afresh from there, since from far off its place in cells would be too coarse.
    const auto inside = [&](Floats place, int side) HWY_ATTR {
      return hn::Clamp(place, all(2 * pyramid.nudge), all(static_cast<float>(side) - 2 * pyramid.nudge));
    };
    const Floats across = all(pyramid.cells_per_unit.x);
    const Floats down = all(-pyramid.cells_per_unit.y);
    to.put(Field::x, inside((rays.at(Field::x, Field::dx, enter) + all(pyramid.half_extent.x)) * across,
                            pyramid.cells.width));
    to.put(Field::y, inside((rays.at(Field::y, Field::dy, enter) - all(pyramid.half_extent.y)) * down,
                            pyramid.cells.height));
    to.put(Field::z, rays.z_at(enter));
    to.put(Field::dx, not_zero(rays[Field::dx] * across));
    to.put(Field::dy, not_zero(rays[Field::dy] * down));
    to.put(Field::dz, rays[Field::dz]);
    to.put(Field::t, all(0.f));
    to.put(Field::end, length);
    to.put(Field::number, hn::Iota(floats, static_cast<float>(first)));
  }
}

/// From the ground's rise over a cell in dx and dy, and the side that was hit in dz.
void find_normals(const HeightPyramid& pyramid, RayQueue& landed) {
  for (int first = 0; first < landed.size; first += lanes) {
    const Rays rays{landed, first};
    const Floats x = rays[Field::dx] * all(-pyramid.cells_per_unit.x);
    const Floats y = rays[Field::dy] * all(pyramid.cells_per_unit.y);
    const Floats z = rays[Field::dz] / hn::Sqrt(x * x + y * y + all(1.f));
    rays.set(Field::dx, x * z);
    rays.set(Field::dy, y * z);
    rays.set(Field::dz, z);
  }
}

/// The least and the greatest of some lanes.
struct Range {
  HWY_INLINE void include(Mask chosen, Floats low, Floats high) {
    least = hn::IfThenElse(chosen, hn::Min(least, low), least);
    greatest = hn::IfThenElse(chosen, hn::Max(greatest, high), greatest);
  }

  HWY_INLINE Span span() const {
    return {hn::GetLane(hn::MinOfLanes(floats, least)), hn::GetLane(hn::MaxOfLanes(floats, greatest))};
  }

  Floats least, greatest;
};

}  // namespace

// NOLINTBEGIN(misc-definitions-in-headers): the file includes itself.
RayBundle clip(const Box& box, RayQueue& waiting) {
  std::array<Range, Field::end> ranges;
  for (Range& range : ranges) range = {all(infinity), all(-infinity)};
  for (int first = 0; first < waiting.size; first += lanes) {
    const Rays rays{waiting, first};
    Floats enter = all(0.f);
    Floats leave = rays[Field::end];
    for (int axis = 0; axis < 3; ++axis) {
      const Floats step = rays[Field::dx + axis];
      const Floats inverse = all(1.f) / hn::CopySignToAbs(hn::Max(hn::Abs(step), all(1e-20f)), step);
      const Floats to_min = (all(box.min[axis]) - rays[Field::x + axis]) * inverse;
      const Floats to_max = (all(box.max[axis]) - rays[Field::x + axis]) * inverse;
      enter = hn::Max(enter, hn::Min(to_min, to_max));
      leave = hn::Min(leave, hn::Max(to_min, to_max));
    }
    rays.set(Field::t, enter);
    rays.set(Field::end, leave);
    const Mask passes = hn::And(enter < leave, hn::FirstN(floats, waiting.size - first));
    for (int field = 0; field < Field::t; ++field) ranges[field].include(passes, rays[field], rays[field]);
    ranges[Field::t].include(passes, enter, leave);
  }
  RayBundle bundle{.span = ranges[Field::t].span()};
  for (int field = 0; field < Field::t; ++field) {
    Box& part = field < Field::dx ? bundle.origins : bundle.directions;
    const auto [least, greatest] = ranges[field].span();
    part.min[field % 3] = least;
    part.max[field % 3] = greatest;
  }
  return bundle;
}

void walk(const HeightPyramid& pyramid, Span span, RayQueues& queues) {
  auto& [waiting, squares, cells, landed] = queues;
  landed.size = 0;
  launch(pyramid, span, waiting, cells);
  while (squares.size + cells.size > 0) {
    step_at_cells(pyramid, squares, cells, landed);
    step_at_squares(pyramid, squares, cells);
  }
  find_normals(pyramid, landed);
}
// NOLINTEND(misc-definitions-in-headers)

}  // namespace scarp::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace scarp {

HWY_EXPORT(clip);
HWY_EXPORT(walk);

RayBundle clip_rays(const Box& box, RayQueue& waiting) {
  choose_vector_width();
  return HWY_DYNAMIC_DISPATCH(clip)(box, waiting);
}

void walk_pyramid(const HeightPyramid& pyramid, Span span, RayQueues& queues) {
  HWY_DYNAMIC_DISPATCH(walk)(pyramid, span, queues);
}

}  // namespace scarp
#endif
