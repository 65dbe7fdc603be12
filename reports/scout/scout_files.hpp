// What scouting leaves in its folder.
#pragma once

#include "scarp/render/scene.hpp"
#include "scarp/reports/scout.hpp"

namespace scarp {

/// Refuses a folder that cannot be written, or where scouting would replace what it did not make: another
/// page, a scene that has been edited since, or an input of `scene`.
void require_scout_folder(const std::filesystem::path& folder, const Scene& scene);

/// The names for a view, whose rank is from 0.
ScoutedView scouted_files(const std::filesystem::path& folder, int rank);

/// Only the keys of `settings`, so that the quality still sets the rest. `scene` was read from them.
void write_scouted_scene(const Value& settings, const Scene& scene, const std::filesystem::path& file);

/// Also removes the views of an earlier, longer run. `given` is the size that the scenes set, if they do.
void write_scout_page(const std::vector<ScoutedView>& views, Size preview, std::optional<Size> given,
                      const std::filesystem::path& folder);

}  // namespace scarp
