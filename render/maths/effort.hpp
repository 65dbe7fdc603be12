#pragma once

#include <algorithm>

#include "scarp/render/settings.hpp"

namespace scarp {

/// About how many samples a pixel will take on average.
inline int usual_samples(const ImageSettings& image) {
  constexpr int usual_for_grain = 12;
  return image.grain ? std::min(image.samples, usual_for_grain) : image.samples;
}

}  // namespace scarp
