// Traces scattered rays over a relief, many at once. Embree is at its best with rays that travel together;
// for the rays of a bounce this is several times quicker, and it meets the same triangles.
#pragma once

#include <span>

#include "scarp/render/shapes/height_field.hpp"

namespace scarp {

class HeightTracer {
 public:
  /// Empty if the relief has a hole, or more vertices than 32 bits can index.
  static std::optional<HeightTracer> over(const HeightField& relief);

  /// Whether the probe starts above the relief.
  bool takes(const Probe& probe) const { return probe.is_from_above && relief_->spans(probe.ray.origin); }

  /// Gives its hit to each probe that this takes and that meets the relief.
  void trace(std::span<Probe> probes) const;

 private:
  explicit HeightTracer(const HeightField& relief);

  const HeightField* relief_;
  /// The greatest height in each square of 2, 4, 8 … cells a side, one level under another.
  Grid<float> peaks_;
  float top_ = 0;  ///< NaN if there is a hole.
};

}  // namespace scarp
