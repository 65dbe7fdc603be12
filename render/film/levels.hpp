// Square roots of light, which are nearly even steps to the eye.
#pragma once

#include "scarp/render/maths/vectors.hpp"

namespace scarp {

inline Rgb level_of(const Rgba& pixel) {
  return {std::sqrt(pixel.red), std::sqrt(pixel.green), std::sqrt(pixel.blue)};
}

inline Rgba opaque_at(const Rgb& level) {
  return {squared(saturated(level.x)), squared(saturated(level.y)), squared(saturated(level.z)), 1};
}

}  // namespace scarp
