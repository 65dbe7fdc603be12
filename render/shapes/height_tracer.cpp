// Each ray walks a pyramid of greatest heights: over a square that it clears, up a level on leaving that
// square's parent, and down a level where it does not clear. Rays wait in two queues, at squares and at
// single cells, so that every lane of a vector does the same work.
//
// Highway compiles the first half of this file once for each instruction set.
#include "scarp/render/shapes/height_tracer.hpp"

#include "scarp/core/parallel.hpp"

// The kernel keeps vectors in structs, which these targets' vectors cannot be.
#define HWY_DISABLED_TARGETS \
  (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV | HWY_SSSE3 | HWY_SSE4)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "scarp/render/shapes/height_tracer.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "scarp/render/shapes/height_walk.hpp"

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

/// A vector of rays from a queue, and the square that each is over.
struct Rays {
  HWY_INLINE Rays(const HeightPyramid& pyramid, RayQueue& queue, int first) {
    for (int field = 0; field < Field::count; ++field)
      fields[field] = hn::LoadU(floats, queue[field] + first);
    // Nudged along the ray, so that one which has reached an edge is in the square beyond it.
    const Floats x =
        at(Field::x, Field::dx, fields[Field::t]) + hn::CopySign(all(pyramid.nudge), fields[Field::dx]);
    const Floats y =
        at(Field::y, Field::dy, fields[Field::t]) + hn::CopySign(all(pyramid.nudge), fields[Field::dy]);
    const Mask is_over = hn::And(hn::And(x >= all(0.f), x < all(static_cast<float>(pyramid.cells.width))),
                                 hn::And(y >= all(0.f), y < all(static_cast<float>(pyramid.cells.height))));
    const Mask has_escaped =
        hn::And(z_at(fields[Field::t]) > all(pyramid.top), fields[Field::dz] >= all(0.f));
    is_live = hn::And(hn::AndNot(has_escaped, is_over), hn::FirstN(floats, queue.size - first));
    level = where(is_live, hn::ConvertTo(ints, fields[Field::level]));
    column = where(is_live, hn::ConvertTo(ints, x)) >> level;
    row = where(is_live, hn::ConvertTo(ints, y)) >> level;

    const Ints next_column = column + where(fields[Field::dx] > all(0.f), all(1));
    const Ints next_row = row + where(fields[Field::dy] > all(0.f), all(1));
    const Floats to_column =
        (hn::ConvertTo(floats, next_column << level) - fields[Field::x]) / fields[Field::dx];
    const Floats to_row = (hn::ConvertTo(floats, next_row << level) - fields[Field::y]) / fields[Field::dy];
    exit = hn::Min(to_column, to_row);
    const Ints edge = hn::IfThenElse(hn::RebindMask(ints, to_column < to_row), next_column, next_row);
    leaves_parent = hn::RebindMask(floats, (edge & all(1)) == all(0));
  }

  HWY_INLINE Floats at(Field origin, Field direction, Floats t) const {
    return hn::MulAdd(fields[direction], t, fields[origin]);
  }
  HWY_INLINE Floats z_at(Floats t) const { return at(Field::z, Field::dz, t); }

  /// Appends the chosen rays. The queue may be the one that they came from.
  HWY_INLINE void move(Mask chosen, RayQueue& queue, int& size) const {
    const auto order =
        hn::IndicesFromVec(floats, hn::Compress(hn::Iota(ints, 0), hn::RebindMask(ints, chosen)));
    for (int field = 0; field < Field::count; ++field) {
      hn::StoreU(hn::TableLookupLanes(fields[field], order), floats, queue[field] + size);
    }
    size += static_cast<int>(hn::CountTrue(floats, chosen));
  }

  Floats fields[Field::count];
  Ints level, column, row;
  Floats exit;
  Mask is_live, leaves_parent;
};

void step_at_squares(const HeightPyramid& pyramid, RayQueue& squares, RayQueue& cells) {
  int kept = 0;
  for (int first = 0; first < squares.size; first += lanes) {
    Rays rays(pyramid, squares, first);
    const Ints level = hn::Max(rays.level, all(1));
    const Ints first_row =
        all(pyramid.cells.height - 1) - (all(pyramid.cells.height) >> (level - all(1))) + level;
    const Floats peak =
        hn::GatherIndex(floats, pyramid.peaks, (first_row + rays.row) * all(pyramid.stride) + rays.column);
    const Mask clears = hn::Min(rays.z_at(rays.fields[Field::t]), rays.z_at(rays.exit)) > peak;
    rays.fields[Field::t] = hn::IfThenElse(clears, rays.exit, rays.fields[Field::t]);
    rays.fields[Field::level] +=
        hn::IfThenElse(clears, hn::IfThenElseZero(rays.leaves_parent, all(1.f)), all(-1.f));
    const Mask is_at_cell = rays.fields[Field::level] == all(0.f);
    rays.move(hn::And(rays.is_live, is_at_cell), cells, cells.size);
    rays.move(hn::AndNot(is_at_cell, rays.is_live), squares, kept);
  }
  squares.size = kept;
}

void step_at_cells(const HeightPyramid& pyramid, RayQueue& squares, RayQueue& cells, RayQueue& landed) {
  int kept = 0;
  const int stride = 3 * (pyramid.cells.width + 1);
  for (int first = 0; first < cells.size; first += lanes) {
    Rays rays(pyramid, cells, first);
    const Ints corner = rays.row * all(stride) + rays.column * all(3);
    const Floats north_west = hn::GatherIndex(floats, pyramid.heights, corner);
    const Floats east = hn::GatherIndex(floats, pyramid.heights + 3, corner) - north_west;
    const Floats south = hn::GatherIndex(floats, pyramid.heights + stride, corner) - north_west;
    const Floats twist =
        hn::GatherIndex(floats, pyramid.heights + stride + 3, corner) - north_west - east - south;

    // A ray's height over the ground is linear on each side of the cell's diagonal.
    const Floats x = rays.fields[Field::x] - hn::ConvertTo(floats, rays.column);
    const Floats y = rays.fields[Field::y] - hn::ConvertTo(floats, rays.row);
    const Floats dx = rays.fields[Field::dx];
    const Floats dy = rays.fields[Field::dy];
    const Floats entry = rays.fields[Field::t];
    const Floats crossing = (all(1.f) - x - y) / (dx + dy);
    const Floats diagonal = hn::IfThenElse(crossing > entry, hn::Min(crossing, rays.exit), entry);
    const Floats places[] = {entry, diagonal, rays.exit};
    Floats gaps[3];
    for (int i = 0; i < 3; ++i) {
      const Floats across = hn::MulAdd(dx, places[i], x);
      const Floats down = hn::MulAdd(dy, places[i], y);
      gaps[i] = rays.z_at(places[i]) - north_west - across * east - down * south -
                hn::ZeroIfNegative(across + down - all(1.f)) * twist;
    }
    const Mask is_early = gaps[1] < all(0.f);
    const Mask has_hit = hn::And(rays.is_live, hn::Or(is_early, gaps[2] < all(0.f)));
    const Floats from = hn::IfThenElse(is_early, entry, diagonal);
    const Floats above = hn::ZeroIfNegative(hn::IfThenElse(is_early, gaps[0], gaps[1]));
    const Floats share = above / (above - hn::IfThenElse(is_early, gaps[1], gaps[2]));
    const Floats distance = hn::MulAdd(hn::IfThenElse(is_early, diagonal, rays.exit) - from, share, from);

    const Mask goes_on = hn::AndNot(has_hit, rays.is_live);
    rays.fields[Field::t] = rays.exit;
    rays.fields[Field::level] = hn::IfThenElseZero(rays.leaves_parent, all(1.f));
    rays.move(hn::And(goes_on, rays.leaves_parent), squares, squares.size);
    rays.move(hn::AndNot(rays.leaves_parent, goes_on), cells, kept);

    const Floats far_twist = hn::IfThenElseZero(hn::MulAdd(dx + dy, distance, x + y) > all(1.f), twist);
    rays.fields[Field::t] = distance;
    rays.fields[Field::dx] = east + far_twist;
    rays.fields[Field::dy] = south + far_twist;
    rays.move(has_hit, landed, landed.size);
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
    step_at_squares(pyramid, squares, cells);
  }
}

}  // namespace scarp::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
#include <bit>

namespace scarp {

HWY_EXPORT(walk);

std::optional<HeightTracer> HeightTracer::over(const HeightField& relief) {
  if (3 * relief.size().area() > std::numeric_limits<int>::max()) return std::nullopt;
  HeightTracer tracer(relief);
  return std::isnan(tracer.top_) ? std::nullopt : std::optional(std::move(tracer));
}

HeightTracer::HeightTracer(const HeightField& relief) : relief_(&relief) {
  const Size cells{relief.size().width - 1, relief.size().height - 1};
  // A ray that leaves the one square of the last level has left the relief.
  const int levels =
      static_cast<int>(std::bit_width(static_cast<unsigned>(std::max(cells.width, cells.height))));
  // An odd stride keeps a column's values from competing for one line of the cache.
  peaks_ = Grid<float>({(cells.width / 2 + 1) | 1, HeightPyramid::first_row(cells.height, levels + 1)});
  Size finer = relief.size();
  for (int level = 1; level <= levels; ++level) {
    const Size squares{((cells.width - 1) >> level) + 1, ((cells.height - 1) >> level) + 1};
    const auto survey = [&](int reach, const auto& height) {
      parallel_for(squares.height, [&](int row) {
        for (int column = 0; column < squares.width; ++column) {
          float peak = -infinity;
          float sum = 0;  // Carries a NaN, which `max` would drop.
          for (int i = 0; i < reach * reach; ++i) {
            const float z = height(std::min(2 * column + i % reach, finer.width - 1),
                                   std::min(2 * row + i / reach, finer.height - 1));
            peak = std::max(peak, z);
            sum += z;
          }
          peaks_(column, HeightPyramid::first_row(cells.height, level) + row) = std::isnan(sum) ? sum : peak;
        }
      });
    };
    if (level == 1) {
      survey(3, [&](int column, int row) { return relief.vertex(column, row).z; });
    } else {
      survey(2, [&](int column, int row) {
        return peaks_(column, HeightPyramid::first_row(cells.height, level - 1) + row);
      });
    }
    finer = squares;
  }
  top_ = peaks_(0, HeightPyramid::first_row(cells.height, levels));
}

void HeightTracer::trace(std::span<Probe> probes) const {
  const Size cells{relief_->size().width - 1, relief_->size().height - 1};
  const HeightPyramid pyramid{&relief_->sheet_(0, 0).z,
                              peaks_.values().data(),
                              peaks_.width(),
                              cells,
                              top_,
                              5e-7f * static_cast<float>(std::max(cells.width, cells.height))};
  thread_local const auto owned_queues = std::make_unique<RayQueues>();
  RayQueues& queues = *owned_queues;
  const Vec2 scale = relief_->samples_per_unit();
  const auto not_zero = [](float step) { return std::copysign(std::max(std::abs(step), 1e-6f), step); };
  for (int next = 0; next < std::ssize(probes);) {
    for (; next < std::ssize(probes) && queues.at_cells.size < RayQueue::capacity; ++next) {
      if (!takes(probes[next])) continue;
      const auto& [origin, direction] = probes[next].ray;
      const Vec2 start = relief_->sample_at(origin.x, origin.y);
      queues.at_cells.add({start.x, start.y, origin.z, not_zero(direction.x * scale.x),
                           not_zero(-direction.y * scale.y), direction.z, 0, 0, static_cast<float>(next)});
    }
    HWY_DYNAMIC_DISPATCH(walk)(pyramid, queues);
    RayQueue& landed = queues.landed;
    for (int i = 0; i < landed.size; ++i) {
      const Vec3 normal(-landed[RayQueue::dx][i] * scale.x, landed[RayQueue::dy][i] * scale.y, 1);
      probes[static_cast<int>(landed[RayQueue::number][i])].hit = {landed[RayQueue::t][i], unit(normal),
                                                                   Part::terrain};
    }
    landed.size = 0;
  }
}

}  // namespace scarp
#endif
