// Where a scene ends. Nothing that builds, traces or marks a picture sees one.
#pragma once

#include "scarp/render/plan/decisions.hpp"
#include "scarp/render/scouting/viewpoints.hpp"

namespace scarp {

/// Every decision about one picture, made once and never changed.
struct RenderPlan {
  World world;
  const ViewEntry& kind;
  ViewPlan view;
  PlannedMarks marks;
  FilmPlan film;
  Value found;   ///< The settings that the terrain decided.
  Value recipe;  ///< The scene with those, and every other key, spelt out.
  std::vector<std::string> warnings;

  /// Stands for everything that decides the pixels, wherever the input files happen to lie.
  std::string key() const;
};

/// Plans any number of pictures of one terrain, and builds its world only as far as they differ.
class Planner {
 public:
  Planner(Terrain terrain, WorldBuilder::Use use, const Progress& progress = {});

  /// The settings that the scene leaves to its terrain.
  Value found_settings(const Scene& scene);

  /// At most `count` good ones, best first. The scene's view is a mountain or a globe.
  std::vector<Viewpoint> viewpoints(const Scene& scene, SearchSpace space, int count);

  /// The world that `plan` would hold, without its search for a camera.
  World world(const Scene& scene);

  RenderPlan plan(const Scene& scene);

 private:
  /// `found_settings`, but for those that take a search.
  Value settled(const Scene& scene);

  TerrainMetadata metadata_;
  WorldBuilder builder_;
};

}  // namespace scarp
