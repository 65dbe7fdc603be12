// Traces rays over a relief, many at once, with no mesh: beside the heights, it keeps a third as many
// numbers, or a twelfth of a large terrain's. Each cell splits from north-east to south-west.
#pragma once

#include <span>

#include "scarp/render/shapes/height_field.hpp"

namespace scarp {

struct HeightPyramid;
struct RayBundle;
struct RayQueues;

class HeightTracer {
 public:
  /// The relief must outlast it.
  explicit HeightTracer(const HeightField& relief);

  bool has_holes() const { return has_holes_; }

  enum class Ground {
    solid,  ///< A ray that is under the surface has hit it.
    sheet,  ///< Rays may pass beneath, and meet its underside.
  };

  /// Gives its hit to each probe that meets the relief.
  void trace(std::span<RayHit> probes, Ground ground) const;

  /// For at most a packet of rays that keep together. It replaces any hit that is further, within `reach`.
  void trace_bundle(std::span<const std::optional<Ray>> rays, float reach,
                    std::span<std::optional<Hit>> hits) const;

 private:
  /// Levels count from the cells here, so that the first is `skipped_` + 1.
  int first_row(int level) const;
  float peak(int level, int column, int row) const;
  float trough(int level, int column, int row) const;
  Box bounds() const;
  void survey_troughs();
  /// Whether a box is surely all above the ground, or all below it.
  bool is_clear(const Box& box) const;
  /// How far the whole bundle surely clears the ground, going from one distance toward another.
  float clear_until(const RayBundle& bundle, float from, float to) const;
  HeightPyramid pyramid(Ground ground) const;
  /// Walks the waiting rays over a stretch, and calls `land(number, hit)`.
  template <class Land>
  void walk(Ground ground, Span span, RayQueues& queues, const Land& land) const;

  const HeightField& relief_;
  int skipped_;
  int levels_;
  /// The greatest height in each square of 2, 4, 8 … cells a side, one level under another.
  Grid<float> peaks_;
  /// The least, at each level from `first_trough_level_`, for rays that pass beneath.
  Grid<float> troughs_;
  int first_trough_level_ = 1;
  float top_ = 0;
  float steepest_rise_ = 0;  ///< Within a square of the first level.
  bool has_holes_ = false;
};

}  // namespace scarp
