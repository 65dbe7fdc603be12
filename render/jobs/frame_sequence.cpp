#include "scarp/render/jobs/frame_sequence.hpp"

#include <algorithm>
#include <utility>

#include "scarp/render/scene/animation.hpp"

namespace scarp {

FrameSequence::FrameSequence(Scene scene, const RenderOptions& options)
    : scene_(std::move(scene)), options_{.note = options.note} {
  const Scene last = scene_.animate.empty() ? scene_ : pose_at(scene_, scene_.image.frames - 1);
  for (const Scene& end : {pose_at(scene_, 0), last})
    check_feasible(end, end.terrain.size(), WorldBuilder::Use::again);
  // Heights have no unit, and another H gives them another scale.
  const bool rescales =
      std::ranges::any_of(scene_.animate, [](const Track& track) { return track.key.ends_with(".hurst"); });
  if (moves_terrain(scene_) && !rescales && !scene_.view.range) {
    if (const Interval range = range_of_all_frames(); range.low < range.high) scene_.view.range = range;
  }
  // Decided once, or the camera and the relief would jump from frame to frame.
  Scene judged = last;
  judged.view.range = scene_.view.range;
  if (!scene_.animate.empty()) judged.camera.aim = judged.camera.from = std::nullopt;
  const Value found = planner_for(judged).found_settings(judged);
  scene_ = with_settings(scene_, found);
  if (!scene_.animate.empty() && found.find("camera.position"))
    judged_ground_ = ground_under_camera(with_settings(judged, found));
}

double FrameSequence::ground_under_camera(const Scene& scene) {
  const Vec3 eye = to_vec3(*scene.camera.position);
  return planner_for(scene).world(scene).planar().traced.get()->solid().ground_height(eye.x, eye.y);
}

Interval FrameSequence::range_of_all_frames() const {
  Interval all{infinity, -infinity};
  Value previous;
  for (int frame = 0; frame < scene_.image.frames; ++frame) {
    const Recipe recipe = pose_at(scene_, frame).terrain;
    if (std::exchange(previous, recipe.resolved()) == recipe.resolved()) continue;
    const HeightRange range = height_range(recipe.generate().heights);
    all = {std::min<double>(all.low, range.min), std::max<double>(all.high, range.max)};
  }
  return all;
}

Planner& FrameSequence::planner_for(const Scene& scene) {
  if (!planner_ || recipe_ != scene.terrain.resolved()) {
    planner_.reset();
    planner_.emplace(terrain_for(scene, options_), WorldBuilder::Use::again);
    recipe_ = scene.terrain.resolved();
    options_.note = nullptr;  // Once is enough.
  }
  return *planner_;
}

Scene FrameSequence::pose(int frame) {
  Scene posed = pose_at(scene_, frame);
  if (judged_ground_) {
    // The camera rides up on ground that is higher than in the frame that it was chosen for.
    const double rise = std::max(0., ground_under_camera(posed) - *judged_ground_);
    (*posed.camera.position)[2] += rise;
    if (posed.camera.look_at) (*posed.camera.look_at)[2] += rise;
  }
  if (!posed.camera.aim && !posed.camera.from) return posed;
  return with_settings(posed, planner_for(posed).found_settings(posed));
}

void for_each_frame(const Scene& scene, const RenderOptions& options, const FrameVisitor& visit) {
  FrameSequence sequence(scene, options);
  StepCounter counter(options.progress, "rendering frames", scene.image.frames);
  for (int frame = 0; frame < scene.image.frames; ++frame) {
    if (options.shard.takes(frame)) {
      const Scene pose = sequence.pose(frame);
      visit(frame, pose, sequence.render(pose));
    }
    counter.step();
  }
}

}  // namespace scarp
