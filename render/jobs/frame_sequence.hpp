// The frames of a turntable or an animation. They share one height scale, and one world while the terrain
// stays the same.
#pragma once

#include <optional>

#include "scarp/render/jobs/render_loop.hpp"

namespace scarp {

class FrameSequence {
 public:
  /// Of the options, only `note` is used.
  FrameSequence(Scene scene, const RenderOptions& options);

  /// A frame's scene, with all that its terrain decides filled in.
  Scene pose(int frame);
  Film render(const Scene& pose) { return scarp::render(planner_for(pose).plan(pose)); }

 private:
  Planner& planner_for(const Scene& scene);
  Interval range_of_all_frames() const;
  /// The z of the ground under a camera that has a position.
  double ground_under_camera(const Scene& scene);

  Scene scene_;
  std::optional<double> judged_ground_;  ///< That z where scarp chose the position.
  RenderOptions options_;
  Value recipe_;  ///< Of the planner's terrain.
  std::optional<Planner> planner_;
};

}  // namespace scarp
