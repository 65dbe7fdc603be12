#pragma once

#include <filesystem>

#include "scarp/core/value.hpp"

namespace scarp::cli {

/// Writes the terrain of a scene's settings as their `convert` table asks, and says what it wrote.
void write_converted(Value settings, const std::filesystem::path& output);

}  // namespace scarp::cli
