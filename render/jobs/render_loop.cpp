#include "scarp/render/jobs/render_loop.hpp"

#include "scarp/core/parallel.hpp"
#include "scarp/render/film/denoise.hpp"
#include "scarp/render/jobs/checkpoint.hpp"

namespace scarp {
namespace {

constexpr int pass_growth = 4;  // Each pass that is watched has this many times the samples of the last.

Film blank_film(Size size, const FilmPlan& plan) {
  const Aovs layers = plan.sampled_layers();
  const auto layer = [&](bool is_wanted) { return is_wanted ? Image(size, {0, 0, 0, 0}) : Image(); };
  return {.radiance = layer(true),
          .depth = layer(layers.depth),
          .normal = layer(layers.normal),
          .albedo = layer(layers.albedo),
          .noise = layer(plan.sharpens.has_value())};
}

void sample_film(const RenderPlan& plan, const View& view, const RenderOptions& options, Film& film) {
  const FilmTiles tiles(film.radiance.size());
  std::optional<Checkpoint> checkpoint;
  std::vector<bool> is_restored(tiles.count());
  if (!options.checkpoint.empty())
    is_restored = checkpoint.emplace(options.checkpoint, plan.key(), film).restore();
  std::vector<std::pair<int, TileAccumulator>> unfinished;
  for (int tile = 0; tile < tiles.count(); ++tile) {
    if (!is_restored[tile] && options.shard.takes(tile)) unfinished.emplace_back(tile, plan.film.budget);
  }
  StepCounter counter(options.progress, rendering_task, std::ssize(unfinished));
  // With nobody watching, one pass does it all, and each tile is set up only once.
  for (int samples = options.after_pass ? 1 : plan.film.budget.most; !unfinished.empty();
       samples *= pass_growth) {
    parallel_for(static_cast<int>(unfinished.size()), [&](int item) {
      auto& [tile, accumulator] = unfinished[item];
      accumulator.refine(view.tile_sampler(tiles[tile]), samples, plan.film.tone, tiles[tile], film);
      if (!accumulator.is_done()) return;
      if (checkpoint) checkpoint->save(tile);
      counter.step();
    });
    std::erase_if(unfinished, [](const auto& tile) { return tile.second.is_done(); });
    if (options.after_pass) options.after_pass(film);
  }
}

/// Puts an image of the picture in its place, on a transparent one of the figure's size.
Image with_margins(Image inner, const FigurePage& page) {
  if (inner.empty() || inner.size() == page.size) return inner;
  Image whole(page.size, {0, 0, 0, 0});
  for (int y = 0; y < inner.height(); ++y)
    std::ranges::copy(inner.row(y), &whole(page.picture.left, page.picture.top + y));
  return whole;
}

Film finished(Film film, const RenderPlan& plan, Annotations annotations) {
  if (!plan.film.layers.normal) film.normal = {};
  if (!plan.film.layers.albedo) film.albedo = {};
  for (Image* image : film.images()) *image = with_margins(std::move(*image), plan.marks.page);
  add_annotations(std::move(annotations), film);
  return film;
}

}  // namespace

Film render(const RenderPlan& plan, const RenderOptions& options) {
  const FigurePage& page = plan.marks.page;
  const std::unique_ptr<View> view = plan.kind.make(plan.view, plan.world);
  Annotations annotations = draw_marks(plan.marks, plan.world, *view);
  plan.world.progress.reach(BuildStage::view);
  if (options.note) std::ranges::for_each(annotations.warnings, options.note);
  if (options.note) std::ranges::for_each(plan.warnings, options.note);
  Film film = blank_film(page.picture.size, plan.film);
  film.found = plan.found;
  film.terrain = *plan.recipe.find("terrain");
  if (const Camera* camera = view->camera())
    film.camera = {to_array(camera->eye()), to_array(camera->target())};
  if (view->map_grid() && plan.world.terrain->georeference && page.picture.size == page.size)
    film.georeference = view->map_grid()->pixels().georeference();

  RenderOptions sampling = options;
  if (options.after_pass)
    sampling.after_pass = [&](const Film& so_far) {
      options.after_pass(finished(so_far, plan, annotations));
    };
  sample_film(plan, *view, sampling, film);
  if (plan.film.denoises && options.shard.count == 1) denoise(film);
  return finished(std::move(film), plan, std::move(annotations));
}

Terrain terrain_for(const Scene& scene, const RenderOptions& options) {
  Terrain terrain = scene.terrain.generate(options.progress);
  if (options.note) std::ranges::for_each(terrain.notes, options.note);
  return terrain;
}

RenderPlan plan_once(const Scene& scene, Terrain terrain, const Progress& progress) {
  check_feasible(scene, terrain.heights.size(), WorldBuilder::Use::once);
  return Planner(std::move(terrain), WorldBuilder::Use::once, progress).plan(scene);
}

RenderPlan plan_once(const Scene& scene, const RenderOptions& options) {
  check_feasible(scene, scene.terrain.size(), WorldBuilder::Use::once);
  return Planner(terrain_for(scene, options), WorldBuilder::Use::once, options.progress).plan(scene);
}

Film render(const Scene& scene, Terrain terrain, const RenderOptions& options) {
  Value record = scene.terrain.makes(terrain) ? scene.terrain.resolved() : array_record(terrain);
  Film film = render(plan_once(scene, std::move(terrain), options.progress), options);
  film.terrain = std::move(record);
  return film;
}

Film render(const Scene& scene, const RenderOptions& options) {
  return render(plan_once(scene, options), options);
}

Image develop(const Film& film, const Scene& scene) { return develop(film, film_plan(film, scene)); }

}  // namespace scarp
