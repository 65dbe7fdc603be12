// Traces rays over a relief, many at once, with no mesh. Embree is at its best with rays that travel together;
// for the rays of a bounce this is several times quicker, and it meets the same triangles.
#pragma once

#include <span>

#include "scarp/render/shapes/height_field.hpp"

namespace scarp {

class HeightTracer {
 public:
  /// The relief must outlast it.
  explicit HeightTracer(const HeightField& relief);

  bool has_holes() const { return has_holes_; }

  enum class Ground {
    solid,  ///< A ray that is under the surface has hit it.
    sheet,  ///< Rays may pass beneath, and meet its underside.
  };

  /// Gives its hit to each probe that meets the relief sooner than the hit that it has.
  void trace(std::span<Probe> probes, Ground ground) const;

 private:
  const HeightField& relief_;
  int levels_;
  /// The greatest height in each square of 2, 4, 8 … cells a side, one level under another.
  Grid<float> peaks_;
  float top_ = 0;
  float steepest_rise_ = 0;  ///< Within a square of the first level.
  bool has_holes_ = false;
};

}  // namespace scarp
