// The tables that a scene may have any number of: [[overlay]] and [[label]].
#pragma once

#include "scarp/render/scene.hpp"

namespace scarp {

/// A list that `settings` has takes the place of the scene's.
void read_mark_lists(const Value& settings, Scene& scene);
void write_mark_lists(const Scene& scene, Value& settings);

}  // namespace scarp
