// What must hold of the files that `save` writes, before a render and after one.
#pragma once

#include <filesystem>

#include "scarp/render/render.hpp"

namespace scarp {

struct FilmPlan;

/// Refuses a name that `save` has no format for.
void require_picture_name(const std::filesystem::path& file);

/// For JPEG and GIF, which would show white where the background is transparent.
void require_opaque(const Scene& scene, const std::filesystem::path& file);

/// Refuses if the picture or one of its layers could not be written, or would replace an input.
void require_savable(const Scene& scene, const std::filesystem::path& file);

/// As the `save` that takes a scene, for a film that has outlived its own. `recipe` is what `recipe_of` gave.
void save(const Film& film, const FilmPlan& plan, const Value& recipe, const std::filesystem::path& file);

/// Whether the picture and each of its layers are there, whole, and made from this scene and these inputs.
bool is_saved(const Scene& scene, const std::filesystem::path& file);

}  // namespace scarp
