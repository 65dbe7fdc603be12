// The frames of a turntable or an animation. They share one height scale, and one world while the terrain
// stays the same.
#pragma once

#include <optional>

#include "scarp/render/jobs/studio.hpp"

namespace scarp {

class Reel {
 public:
  /// Of the options, only `note` is used.
  Reel(Scene scene, const RenderOptions& options);

  /// A frame's scene, with all that its terrain decides filled in.
  Scene pose(int frame);
  Film shoot(const Scene& pose) { return studio_for(pose).shoot(pose); }

 private:
  Studio& studio_for(const Scene& scene);
  Interval range_of_all_frames() const;

  Scene scene_;
  RenderOptions options_;
  Value recipe_;  ///< Of the studio's terrain.
  std::optional<Studio> studio_;
};

}  // namespace scarp
