// The one loop that turns a plan into a film, for a file, a shard and a preview alike.
#pragma once

#include "scarp/render/plan/planner.hpp"

namespace scarp {

/// Refines the film pass by pass. It throws `Stopped` between runs of samples if a `StopScope` asks.
Film render(const RenderPlan& plan, const RenderOptions& options = {});

/// The scene's terrain, with its notes passed on.
Terrain terrain_for(const Scene& scene, const RenderOptions& options);

/// The plan of one picture of a terrain, checked for the memory that it needs.
RenderPlan plan_once(const Scene& scene, Terrain terrain, const Progress& progress = {});

/// The same for the scene's own terrain, which is made only once that check has passed.
RenderPlan plan_once(const Scene& scene, const RenderOptions& options);

/// How a film of the scene is to be shown. The terrain may have decided where the sun is.
inline FilmPlan film_plan(const Film& film, const Scene& scene) {
  return film_plan(with_settings(scene, film.found));
}

}  // namespace scarp
