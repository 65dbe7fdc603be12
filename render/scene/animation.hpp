// The [animate] table, and the scene of each frame.
#pragma once

#include <vector>

#include "scarp/render/scene.hpp"

namespace scarp {

/// Sets the scene's tracks, and its frames unless they are given. Refuses a value that its key does not take.
void read_animation(const Value& table, const Value* given_frames, Scene& scene);
Value write_animation_table(const std::vector<Track>& tracks);

/// Frames a second, for an animation of that many.
double frame_rate(int frames);

bool moves_terrain(const Scene& scene);

/// One frame, from 0, as a scene of its own: a step of the tracks, or else of a turntable.
Scene pose_at(const Scene& scene, int frame);

}  // namespace scarp
