// From a scene that leaves nothing to its terrain, to the plan of each part of the renderer.
#pragma once

#include "scarp/render/film/develop.hpp"
#include "scarp/render/scene/facts.hpp"

namespace scarp {

Preprocess preprocess_of(const Scene& scene, const SceneFacts& facts);
VerticalScale vertical_scale(const Scene& scene, const SceneFacts& facts);
SceneryPlan scenery_plan_of(const Scene& scene);
FilmPlan film_plan(const Scene& scene);

// In these three, `terrain` is prepared.
WorldPlan world_plan(const Scene& scene, const SceneFacts& facts, const Terrain& terrain);
ViewPlan view_plan(const Scene& scene, const SceneFacts& facts, const Terrain& terrain);
FigurePlan figure_plan(const Scene& scene, const SceneFacts& facts, const ViewPlan& view);

/// Refuses what cannot be finished, before any work. `terrain` is its size.
void check_feasible(const Scene& scene, Size terrain, WorldBuilder::Use use);

/// About how long a picture takes, in seconds of one core. Only the ratios are to be trusted.
struct ExpectedWork {
  double building;
  double rendering;

  double whole() const { return building + rendering; }
};

ExpectedWork expected_work(const Scene& scene);

}  // namespace scarp
