// The spacing and the weight of lines.
#pragma once

#include "scarp/core/drawing/type.hpp"
#include "scarp/render/maths/vectors.hpp"

namespace scarp {

/// The step of 1, 2 or 5 times a power of ten that cuts `span` into nearest to `count` parts.
inline double round_interval(double span, int count) {
  const double exact = span / count;
  const double below = round_below(exact);
  return exact * exact < below * next_round(below) ? below : next_round(below);
}

/// In pixels. It grows with the picture.
inline float line_width(Size picture) {
  return std::max(0.8f, std::sqrt(static_cast<float>(picture.area())) / 1100);
}

}  // namespace scarp
