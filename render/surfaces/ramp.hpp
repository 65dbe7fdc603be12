// Colour ramps. The built-in sequential ones rise evenly in lightness, so they keep their order in greyscale
// and for colour-blind readers.
#pragma once

#include "scarp/render/maths/vectors.hpp"
#include "scarp/render/settings.hpp"

namespace scarp {

/// A built-in ramp's name, or a list of colours.
Codec<Ramp> ramp_codec();

/// Whether it is palest in the middle.
bool is_diverging(const Ramp& ramp);

/// A ramp in linear light, blended between its stops in sRGB, as a printed colour bar is.
class RampTable {
 public:
  explicit RampTable(const Ramp& ramp);

  Rgb operator()(float share) const {
    const float place = saturated(share) * steps;
    const int below = std::min(static_cast<int>(place), steps - 1);
    return blend(colours_[below], colours_[below + 1], place - static_cast<float>(below));
  }

 private:
  static constexpr int steps = 1024;
  std::vector<Rgb> colours_;
};

}  // namespace scarp
