// From radiance to what a screen or a page can show.
#pragma once

#include "scarp/render/maths/vectors.hpp"
#include "scarp/render/plugins/keys.hpp"

namespace scarp {

class ToneCurve {
 public:
  ToneCurve(const ImageSettings& image, const SunSettings& sun, const SkySettings& sky, ViewTraits view);

  Rgb operator()(const Rgb& radiance) const;

 private:
  Rgb gain_;
  float contrast_;
  float brilliance_ = 0;  ///< How far it lifts cloud and snow toward white.
  float shade_muting_ = 0;
  Tone tone_;
  bool is_monochrome_;
};

}  // namespace scarp
