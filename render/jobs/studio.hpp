// From a scene to a film: settle it, build its world, and expose the tiles.
#pragma once

#include "scarp/render/render.hpp"
#include "scarp/render/scouting/viewpoints.hpp"

namespace scarp {

/// Refuses what cannot be finished, before any work. `terrain` is its size.
void check_feasible(const Scene& scene, Size terrain, WorldBuilder::Use use);

/// The scene's terrain, with its notes passed on.
Terrain terrain_for(const Scene& scene, const RenderOptions& options);

/// `render`, for a terrain that is known to be the scene's own and feasible.
Film render_own(const Scene& scene, Terrain terrain, const RenderOptions& options);

/// Takes any number of pictures of one terrain, and builds its world only as far as they differ.
class Studio {
 public:
  Studio(Terrain terrain, WorldBuilder::Use use) : builder_(std::move(terrain), use) {}

  /// The settings that the scene leaves to its terrain.
  Value found_settings(const Scene& scene);

  /// At most `count` good ones, best first. The scene's view is a mountain or a globe.
  std::vector<Viewpoint> viewpoints(const Scene& scene, Freedom freedom, int count);

  /// `checkpoint_key` is needed only if the options name a folder.
  Film shoot(const Scene& scene, const RenderOptions& options = {}, const std::string& checkpoint_key = "");

 private:
  /// `found_settings`, but for those that take a search.
  Value settled(const Scene& scene);

  WorldBuilder builder_;
};

}  // namespace scarp
