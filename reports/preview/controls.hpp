// The page's controls, from the same declarations as the reference.
#pragma once

#include "scarp/render/scene.hpp"

namespace scarp::preview {

/// A table for each key that the scene takes: its help, what it allows, its value as it would be typed, and
/// why it does nothing, if so.
Value::Array controls_of(const Value& settings, const Scene& scene);

/// Text that `parse_flag_value` reads back as the value.
std::string typed_text(const Value& value);

}  // namespace scarp::preview
