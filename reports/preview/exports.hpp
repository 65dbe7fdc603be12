// What is shown, in the forms that make it again.
#pragma once

#include "scarp/render/render.hpp"
#include "scarp/reports/preview/source.hpp"

namespace scarp::preview {

/// Only the keys that were given. Its paths are whole, since a browser may save it anywhere.
std::string scene_text(const Value& settings, Quality quality);

/// `scarp render` of the source, with a --set for each key that differs from it.
std::string command_text(const Source& source, const Value& settings, Quality quality);

/// The bytes of the PNG that either makes.
std::string picture_file(const Film& film, const Scene& scene);

}  // namespace scarp::preview
