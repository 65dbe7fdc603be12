#include "scarp/render/plan/planner.hpp"

#include <fmt/core.h>

#include "scarp/core/provenance.hpp"
#include "scarp/render/marks/profile_plot.hpp"
#include "scarp/render/plan/automatic.hpp"
#include "scarp/render/views/profile.hpp"
#include "scarp/render/world/weather.hpp"

namespace scarp {
namespace {

/// A sentence for each way in which the picture is probably not what was meant.
std::vector<std::string> warnings_of(const Scene& scene, const SceneFacts& facts, const WorldPlan& plan,
                                     const World& world) {
  constexpr double nightfall = -9;  // Degrees.
  std::vector<std::string> warnings;
  for (const auto& [drape, opacity] : world.material().drapes)
    warnings.insert(warnings.end(), drape->notes().begin(), drape->notes().end());
  const std::optional<ColourBar> bar = world.material().height_bar();
  if (const HeightRange heights = world.material().levels.range; bar && bar->misses(heights.min, heights.max))
    warnings.emplace_back(
        "All the heights lie beyond surface.ramp's own values. Set view.range to stretch it.");
  if (scene.view.span && world.terrain->cell_size)
    warnings.emplace_back("view.span does not set the scale here: the terrain has a cell size of its own.");
  if (facts.is_planet && !facts.frame && facts.source == TerrainSource::file)
    warnings.emplace_back(
        "The terrain has no place on a planet, so it is drawn as a map of the whole of one.");
  if (!facts.view.is_outdoors()) return warnings;
  const bool has_air = plan.sky.model == SkyModel::physical;
  if (plan.sun.elevation < (has_air ? nightfall : 0) && (plan.sun.time || has_air)) {
    warnings.push_back(fmt::format("The sun is {:.0f}° below the horizon, so it is night{}.",
                                   -plan.sun.elevation, plan.sun.time ? "; check the zone in sun.time" : ""));
  }
  const TerrainTransform& transform = world.land().field().transform();
  const CloudLayer cloud = cloud_layer(std::get<PlanarPlan>(plan.ground), world.land());
  if (cloud.coverage > 0 &&
      cloud.bounds().max.z < std::max(transform.lowest, world.land().sea().value_or(0))) {
    warnings.emplace_back(
        transform.exaggeration()
            ? fmt::format("clouds.base puts the cloud under the ground, whose lowest point is at {:.0f} m.",
                          transform.range.min * transform.metres_per_height)
            : "clouds.base puts the cloud under the ground.");
  }
  return warnings;
}

}  // namespace

std::string RenderPlan::key() const {
  Value settings = recipe;
  settings.set("terrain", terrain_digest(*world.terrain));
  return settings_digest(settings);
}

Planner::Planner(Terrain terrain, WorldBuilder::Use use, const Progress& progress)
    : metadata_{terrain.domain, own_coordinates(terrain), terrain.heights.size()},
      builder_(std::move(terrain), use, progress) {}

World Planner::world(const Scene& scene) {
  const SceneFacts facts = facts_of(scene, metadata_);
  const Terrain& terrain = builder_.prepared(preprocess_of(scene, facts));
  return builder_.build(
      world_plan(with_settings(scene, ground_settings(scene, facts, terrain)), facts, terrain));
}

Value Planner::settled(const Scene& scene) {
  const SceneFacts facts = facts_of(scene, metadata_);
  const Terrain& terrain = builder_.prepared(preprocess_of(scene, facts));
  Value found = ground_settings(scene, facts, terrain);
  if (scene.camera.aim || scene.camera.from) found.merge(place_settings(scene.camera, facts, world(scene)));
  if (scene.sun.time) found.merge(sun_settings(with_settings(scene, found), facts, terrain));
  return found;
}

std::vector<Viewpoint> Planner::viewpoints(const Scene& scene, SearchSpace space, int count) {
  const Scene whole = with_settings(scene, settled(scene));
  const SceneFacts facts = facts_of(whole, metadata_);
  const Terrain& terrain = builder_.prepared(preprocess_of(whole, facts));
  const WorldPlan plan = world_plan(whole, facts, terrain);
  const ViewPlan view = view_plan(whole, facts, terrain);
  const World built = builder_.build(plan);
  return built.is_planet() ? best_sides(view.centre, built.planet(), space, count)
                           : best_viewpoints(view, plan, built.land(), space, count);
}

Value Planner::found_settings(const Scene& scene) {
  Value found = settled(scene);
  if (const std::optional<SearchSpace> space = default_space(scene, facts_of(scene, metadata_)))
    found.merge(viewpoints(scene, *space, 1).front().settings);
  return found;
}

RenderPlan Planner::plan(const Scene& scene) {
  const Value found = found_settings(scene);
  const Scene whole = with_settings(scene, found);
  const SceneFacts facts = facts_of(whole, metadata_);
  const Terrain& terrain = builder_.prepared(preprocess_of(whole, facts));
  const WorldPlan ground = world_plan(whole, facts, terrain);
  const World built = builder_.build(ground);
  ViewPlan view = view_plan(whole, facts, terrain);
  const FigurePlan figure = figure_plan(whole, facts, view);
  PlannedMarks marks =
      is_profile(whole) ? plan_profile(whole, figure.page, built) : plan_marks(figure, built);
  view.picture = marks.page.picture.size;
  view.reach = marks.page.request.reach;
  return {built,
          view_entry(whole.view.kind),
          view,
          std::move(marks),
          film_plan(whole),
          found,
          write_scene(whole),
          warnings_of(whole, facts, ground, built)};
}

}  // namespace scarp
