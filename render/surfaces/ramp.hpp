// Colour ramps. The built-in sequential ones rise evenly in lightness, so they keep their order in greyscale
// and for colour-blind readers.
#pragma once

#include "scarp/render/maths/vectors.hpp"
#include "scarp/render/settings.hpp"

namespace scarp {

/// A built-in ramp's name or a .cpt file, either with "_r" after it, or a list of colours.
Codec<Ramp> ramp_codec();

/// A colour table of GMT's.
Ramp read_cpt(const std::filesystem::path& file);

/// A table keeps its values, and its hinge.
Ramp reversed(Ramp ramp);

/// Whether it has a soft hinge, or is a list of colours that is palest in the middle.
bool is_diverging(const Ramp& ramp);

/// A ramp in linear light, blended between its stops in sRGB, as a printed colour bar is.
class RampTable {
 public:
  explicit RampTable(const Ramp& ramp);

  /// At a step, it has the higher colour.
  Rgb operator()(double share) const {
    const auto steps = static_cast<int>(colours_.size()) - 1;
    const double place = (places_.empty() ? std::clamp(share, 0.0, 1.0) : evened(share)) * steps;
    const int below = std::min(static_cast<int>(place), steps - 1);
    return blend(colours_[below], colours_[below + 1], static_cast<float>(place - below));
  }

 private:
  /// Where that colour would be if the stops were evenly spaced.
  double evened(double share) const;

  std::vector<double> places_;  ///< From 0 to 1.
  std::vector<Rgb> colours_;
};

}  // namespace scarp
