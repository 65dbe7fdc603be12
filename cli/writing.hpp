#pragma once

#include "scarp/core/value.hpp"
#include "scarp/gen/recipe.hpp"

namespace scarp::cli {

/// Generates the terrain and writes it, with its recipe, as the extension asks: heights, a mesh, or a
/// drawing of a loop or a profile.
void write_generated(const Recipe& recipe, const std::filesystem::path& output);

/// Writes the terrain of a scene's settings as their `convert` table asks, and says what it wrote.
void write_converted(Value settings, const std::filesystem::path& output);

}  // namespace scarp::cli
