// Scouting: many cameras and suns are tried, and the best are written as a small gallery of scenes.
#pragma once

#include <filesystem>
#include <functional>
#include <vector>

#include "scarp/core/progress.hpp"
#include "scarp/core/value.hpp"

namespace scarp {

struct ScoutOptions {
  int seeds = 1;  ///< Terrains to try, from the scene's own seed up.
  int count = 6;  ///< Views to keep. There are fewer if the keys that are set allow no more.
  Progress progress;
  /// Told of each key that does nothing, and each warning about the terrain. May be empty.
  std::function<void(const std::string&)> note;
};

struct ScoutedView {
  std::filesystem::path scene;
  std::filesystem::path picture;  ///< A small preview.
  double score = 0;               ///< From 0 to 1.
  Value chosen;                   ///< The keys that the search set.
};

/// Writes `index.html` in `folder`, and a scene file and a picture for each view. Returns them best first.
/// `settings` are a scene's, and every key in them is kept. A mountain is a landscape unless they say not.
std::vector<ScoutedView> scout(Value settings, const std::filesystem::path& folder,
                               const ScoutOptions& options = {});

}  // namespace scarp
