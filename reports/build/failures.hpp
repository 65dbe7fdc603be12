#pragma once

#include <string>
#include <string_view>

namespace scarp {

/// An error's message with each path cut down to its file's name, so that it can be published.
std::string without_local_paths(std::string_view message);

}  // namespace scarp
