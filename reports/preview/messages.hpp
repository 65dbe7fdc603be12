// The JSON that passes between the page and the server.
#pragma once

#include "scarp/reports/preview/edits.hpp"

namespace scarp::preview {

std::string to_json(const Value& value);

/// Refuses anything but a state.
State parse_state(const std::string& json);

}  // namespace scarp::preview
