#include "scarp/render/shapes/height_tracer.hpp"

#include <bit>

#include "scarp/core/parallel.hpp"
#include "scarp/render/shapes/height_walk.hpp"

namespace scarp {
namespace {

// Beyond this, the finest level would be most of the memory that is not heights.
constexpr std::size_t most_cells_with_every_level = 20'000'000;

constexpr float rounding = 2e-6f;  // Of a height or a distance near 1.

RayQueues& own_queues() {
  thread_local const auto queues = std::make_unique<RayQueues>();
  return *queues;
}

float nudge_for(Size size) { return 5e-7f * static_cast<float>(std::max(size.width, size.height)); }

}  // namespace

HeightTracer::HeightTracer(const HeightField& relief)
    : relief_(relief), skipped_(relief.size().area() > most_cells_with_every_level ? 1 : 0) {
  const Size cells{relief.size().width - 1, relief.size().height - 1};
  // A ray that leaves the one square of the last level has left the relief.
  levels_ = static_cast<int>(std::bit_width(static_cast<unsigned>(std::max(cells.width, cells.height))));
  // An odd stride keeps a column's values from competing for one line of the cache.
  peaks_ = Grid<float>({((cells.width >> (skipped_ + 1)) + 1) | 1, first_row(levels_ + 1)});
  Size finer = relief.size();
  for (int level = skipped_ + 1; level <= levels_; ++level) {
    const Size squares{((cells.width - 1) >> level) + 1, ((cells.height - 1) >> level) + 1};
    std::vector<float> rises(squares.height);
    std::vector<float> sums(squares.height);  // They carry a hole's NaN, which `max` drops.
    const auto survey = [&](int step, int reach, const auto& height) {
      parallel_for(squares.height, [&](int row) {
        Vec2 found(0);
        for (int column = 0; column < squares.width; ++column) {
          Span range{infinity, -infinity};
          for (int i = 0; i < reach * reach; ++i) {
            const float z = height(std::min(step * column + i % reach, finer.width - 1),
                                   std::min(step * row + i / reach, finer.height - 1));
            range = {std::min(range.enter, z), std::max(range.leave, z)};
            found.y += z;
          }
          found.x = std::max(found.x, range.leave - range.enter);
          peaks_(column, first_row(level) + row) = range.leave;
        }
        rises[row] = found.x;
        sums[row] = found.y;
      });
    };
    if (level == skipped_ + 1) {
      const auto z = [&](int column, int row) { return relief.z(column, row); };
      skipped_ == 0 ? survey(2, 3, z) : survey(4, 5, z);
      steepest_rise_ = std::ranges::max(rises);
      has_holes_ = std::ranges::any_of(sums, [](float sum) { return std::isnan(sum); });
    } else {
      survey(2, 2, [&](int column, int row) { return peak(level - 1, column, row); });
    }
    finer = squares;
  }
  top_ = peak(levels_, 0, 0);
  survey_troughs();
}

void HeightTracer::survey_troughs() {
  // Without holes, only a camera's rays pass beneath, and they have no need of the finest levels.
  constexpr int coarse_level = 3;
  const Size size = relief_.size();
  first_trough_level_ = has_holes_ ? skipped_ + 1 : std::min(coarse_level, levels_);
  troughs_ = Grid<float>(peaks_.size());
  Size finer = size;
  for (int level = first_trough_level_; level <= levels_; ++level) {
    const Size squares{((size.width - 2) >> level) + 1, ((size.height - 2) >> level) + 1};
    // Neighbouring squares share the vertices of their edge.
    const auto survey = [&](int step, int overlap, const auto& height) {
      parallel_for(squares.height, [&](int row) {
        const std::span<float> least = troughs_.row(first_row(level) + row).first(squares.width);
        std::ranges::fill(least, infinity);
        for (int y = row * step; y < std::min((row + 1) * step + overlap, finer.height); ++y) {
          for (int column = 0; column < squares.width; ++column) {
            for (int x = column * step; x < std::min((column + 1) * step + overlap, finer.width); ++x)
              least[column] = std::min(least[column], height(x, y));
          }
        }
      });
    };
    if (level == first_trough_level_) {
      survey(1 << level, 1, [&](int column, int row) { return relief_.z(column, row); });
    } else {
      survey(2, 0, [&](int column, int row) { return trough(level - 1, column, row); });
    }
    finer = squares;
  }
}

int HeightTracer::first_row(int level) const {
  return HeightPyramid::first_row((relief_.size().height - 1) >> skipped_, level - skipped_);
}

float HeightTracer::trough(int level, int column, int row) const {
  return troughs_(column, first_row(level) + row);
}

float HeightTracer::peak(int level, int column, int row) const {
  return peaks_(column, first_row(level) + row);
}

Box HeightTracer::bounds() const {
  const Vec2 half = relief_.transform().half_extent;
  const float margin = 8 * rounding * std::max(top_, 1.f);
  return {{-half.x, -half.y, relief_.transform().lowest - margin}, {half.x, half.y, top_ + margin}};
}

HeightPyramid HeightTracer::pyramid(Ground ground) const {
  const float nudge = nudge_for(relief_.size());
  return {.heights = relief_.heights_->values().data(),
          .base = relief_.base_,
          .scale = relief_.scale_,
          .peaks = peaks_.values().data(),
          .troughs = has_holes_ && ground == Ground::sheet ? troughs_.values().data() : nullptr,
          .stride = peaks_.width(),
          .cells = {relief_.size().width - 1, relief_.size().height - 1},
          .skipped = skipped_,
          .film = ground == Ground::solid ? infinity
                                          : rounding * std::max(top_, 1.f) + 2 * nudge * steepest_rise_,
          .nudge = nudge,
          .half_extent = relief_.transform().half_extent,
          .cells_per_unit = relief_.samples_per_unit()};
}

template <class Land>
void HeightTracer::walk(Ground ground, Span span, RayQueues& queues, const Land& land) const {
  walk_pyramid(pyramid(ground), span, queues);
  RayQueue& landed = queues.landed;
  for (int i = 0; i < landed.size; ++i) {
    const auto ray = static_cast<int>(landed[RayQueue::number][i]);
    land(static_cast<int>(queues.waiting[RayQueue::number][ray]),
         Hit{queues.waiting[RayQueue::t][ray] + landed[RayQueue::t][i],
             {landed[RayQueue::dx][i], landed[RayQueue::dy][i], landed[RayQueue::dz][i]},
             Part::terrain});
  }
}

void HeightTracer::trace(std::span<RayHit> probes, Ground ground) const {
  RayQueues& queues = own_queues();
  RayQueue& waiting = queues.waiting;
  for (int next = 0; next < std::ssize(probes);) {
    for (waiting.size = 0; next < std::ssize(probes) && waiting.size < RayQueue::capacity; ++next) {
      if (!probes[next].is_traced) waiting.add(probes[next].ray, infinity, next);
    }
    walk(ground, clip_rays(bounds(), waiting).span, queues,
         [&](int number, const Hit& hit) { probes[number].hit = hit; });
  }
}

bool HeightTracer::is_clear(const Box& box) const {
  const Vec2 last = to_vec2(relief_.size()) - Vec2(2);
  const Vec2 slack(nudge_for(relief_.size()));
  const auto cell = [&](const Vec2& place) {
    return Imath::V2i(Vec2(std::clamp(place.x, 0.f, last.x), std::clamp(place.y, 0.f, last.y)));
  };
  const Imath::V2i from = cell(relief_.sample_at(box.min.x, box.max.y) - slack);
  const Imath::V2i to = cell(relief_.sample_at(box.max.x, box.min.y) + slack);
  // The finest level at which it lies within two squares each way.
  const auto widest = static_cast<unsigned>(std::max({to.x - from.x, to.y - from.y, 2 << skipped_}));
  const int level = std::min(static_cast<int>(std::bit_width(widest - 1)), levels_);
  const auto corners = [&](int shift, const auto& value) {
    return std::array{value(from.x >> shift, from.y >> shift), value(to.x >> shift, from.y >> shift),
                      value(from.x >> shift, to.y >> shift), value(to.x >> shift, to.y >> shift)};
  };
  if (box.min.z >
      std::ranges::max(corners(level, [&](int column, int row) { return peak(level, column, row); })))
    return true;
  const int coarser = std::max(level, first_trough_level_);
  return box.max.z < std::ranges::min(corners(
                         coarser, [&](int column, int row) { return trough(coarser, column, row); }));
}

float HeightTracer::clear_until(const RayBundle& bundle, float from, float to) const {
  const float shortest = 1 / relief_.samples_per_unit().x;
  for (float step = (to - from) / 2; std::abs(step) > shortest;) {
    const float near = std::min(from, from + step);
    const float far = std::max(from, from + step);
    Box swept = bundle.origins;
    for (int axis = 0; axis < 3; ++axis) {
      swept.min[axis] += std::min(bundle.directions.min[axis] * near, bundle.directions.min[axis] * far);
      swept.max[axis] += std::max(bundle.directions.max[axis] * near, bundle.directions.max[axis] * far);
    }
    if (is_clear(swept.grown(rounding * (1 + far)))) {
      from += step;
      step = std::copysign(std::min(std::abs(step), std::abs(to - from) / 2), step);
    } else {
      step /= 2;
    }
  }
  return from;
}

void HeightTracer::trace_bundle(std::span<const std::optional<Ray>> rays, float reach,
                                std::span<std::optional<Hit>> hits) const {
  RayQueues& queues = own_queues();
  queues.waiting.size = 0;
  for (int lane = 0; lane < std::ssize(rays); ++lane) {
    if (rays[lane]) queues.waiting.add(*rays[lane], hits[lane] ? hits[lane]->distance : reach, lane);
  }
  const RayBundle bundle = clip_rays(bounds(), queues.waiting);
  Span whole = bundle.span;
  if (whole.empty()) return;
  // Most of the way is in the open, and that is found once for them all: from a camera, or toward the sun.
  if (bundle.directions.min.z < 0 || whole.enter > 0)
    whole.enter = clear_until(bundle, whole.enter, whole.leave);
  whole.leave = clear_until(bundle, whole.leave, whole.enter);
  walk(Ground::sheet, whole, queues, [&](int lane, const Hit& hit) { hits[lane] = hit; });
}

}  // namespace scarp
