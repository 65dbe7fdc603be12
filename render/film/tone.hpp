// From radiance to what a screen or a page can show.
#pragma once

#include "scarp/render/maths/vectors.hpp"
#include "scarp/render/scene.hpp"

namespace scarp {

class ToneCurve {
 public:
  explicit ToneCurve(const Scene& scene);

  Rgb operator()(const Rgb& radiance) const;

 private:
  Rgb gain_;
  float contrast_;
  Tone tone_;
  bool is_monochrome_;
};

}  // namespace scarp
