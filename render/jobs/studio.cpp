#include "scarp/render/jobs/studio.hpp"

#include <fmt/core.h>

#include "scarp/core/limits.hpp"
#include "scarp/core/parallel.hpp"
#include "scarp/render/film/denoise.hpp"
#include "scarp/render/film/develop.hpp"
#include "scarp/render/film/exposure.hpp"
#include "scarp/render/jobs/checkpoint.hpp"
#include "scarp/render/jobs/settling.hpp"
#include "scarp/render/marks/marks.hpp"
#include "scarp/render/surfaces/looks.hpp"
#include "scarp/render/world/weather.hpp"

namespace scarp {
namespace {

constexpr double bytes_per_sample = 6;           // The heights, and a pyramid over them.
constexpr double scenery_bytes_per_pixel = 350;  // Trees and fine relief, whose counts have limits.
constexpr double most_scenery_bytes = 1e9;

/// The layers that the film needs: those asked for, and the denoiser's guides.
Layers layers_needed(const ImageSettings& image) {
  return {image.layers.depth, image.layers.normal || image.denoise, image.layers.albedo || image.denoise};
}

Film blank_film(Size size, Layers layers) {
  const auto layer = [&](bool is_wanted) { return is_wanted ? Image(size, {0, 0, 0, 0}) : Image(); };
  return {layer(true), layer(layers.depth), layer(layers.normal), layer(layers.albedo)};
}

/// An unlit style is a stencil, so the world is built without all that would mark it. With no air, it has no
/// weather.
Scene as_drawn(Scene scene) {
  if (is_airless(scene.surface))
    std::tie(scene.clouds, scene.mist) = std::pair(CloudSettings(), MistSettings());
  if (style_entry(scene.surface.style).is_lit) return scene;
  scene.ice = {};
  scene.clouds = {};
  scene.mist = {};
  scene.drape = {};
  scene.surface.contours = 0;
  scene.surface.contour_interval.reset();
  scene.view.graticule = scene.view.shading = 0;
  scene.view.shadows = false;
  if (scene.view.kind == ViewKind::globe) scene.sky.model = SkyModel::uniform;
  return scene;
}

void expose_tiles(const View& view, const Scene& scene, const RenderOptions& options, const std::string& key,
                  Film& film) {
  const FilmTiles tiles(film.radiance.size());
  std::optional<Checkpoint> checkpoint;
  std::vector<bool> is_done(tiles.count());
  if (!options.checkpoint.empty()) is_done = checkpoint.emplace(options.checkpoint, key, film).restore();
  std::vector<int> to_do;
  for (int tile = 0; tile < tiles.count(); ++tile) {
    if (!is_done[tile] && options.shard.takes(tile)) to_do.push_back(tile);
  }
  const ToneCurve tone(scene);
  StepCounter counter(options.progress, "rendering", std::ssize(to_do));
  parallel_for(static_cast<int>(to_do.size()), [&](int item) {
    expose(view, scene.image, tone, tiles[to_do[item]], film);
    if (checkpoint) checkpoint->save(to_do[item]);
    counter.step();
  });
}

}  // namespace

void check_feasible(const Scene& scene, Size terrain, WorldBuilder::Use use) {
  if (scene.image.denoise) require_denoiser();
  const Size picture = picture_size(scene);
  const Layers layers = layers_needed(scene.image);
  const int images = 2 + layers.depth + layers.normal + layers.albedo;  // One is the developed copy.
  const double samples = static_cast<double>(terrain.area()) * scene.view.repeat * scene.view.repeat;
  const double per_sample = bytes_per_sample + (use == WorldBuilder::Use::again ? sizeof(float) : 0);
  const bool has_scenery = scene.view.kind == ViewKind::mountain &&
                           style_entry(scene.surface.style).invents &&
                           scene.surface.detail + scene.forest.density > 0;
  const double scenery = has_scenery ? std::min(scenery_bytes_per_pixel * static_cast<double>(picture.area()),
                                                most_scenery_bytes)
                                     : 0;
  require_memory(scenery + static_cast<double>(picture.area()) * sizeof(Rgba) * images + samples * per_sample,
                 fmt::format("a {}×{} picture of a {}×{} terrain", picture.width, picture.height,
                             terrain.width, terrain.height));
}

Terrain terrain_for(const Scene& scene, const RenderOptions& options) {
  Terrain terrain = scene.terrain.generate(options.progress);
  if (!options.note) return terrain;
  std::ranges::for_each(terrain.notes, options.note);
  if (scene.view.span && terrain.cell_size)
    options.note("view.span does not set the scale here: the terrain has a cell size of its own.");
  return terrain;
}

Value Studio::settled(const Scene& scene) {
  Value found = ground_settings(scene, builder_.staged(scene));
  if (scene.camera.aim || scene.camera.from) {
    found.merge(place_settings(scene, builder_.colouring(as_drawn(with_settings(scene, found)))));
  }
  if (scene.sun.time) found.merge(sun_settings(with_settings(scene, found), builder_.staged(scene)));
  return found;
}

std::vector<Viewpoint> Studio::viewpoints(const Scene& scene, Freedom freedom, int count) {
  const Scene whole = as_drawn(with_settings(scene, settled(scene)));
  const World world = builder_.colouring(whole);
  return world.planet ? best_sides(whole, *world.planet, freedom, count)
                      : best_viewpoints(whole, world, freedom, count);
}

Value Studio::found_settings(const Scene& scene) {
  Value found = settled(scene);
  if (const std::optional<Freedom> freedom = default_freedom(scene))
    found.merge(viewpoints(scene, *freedom, 1).front().settings);
  return found;
}

Film Studio::shoot(const Scene& scene, const RenderOptions& options, const std::string& checkpoint_key) {
  Value found = found_settings(scene);
  Scene whole = as_drawn(with_settings(scene, found));
  // On a map the sun's azimuth is from the top of the page, and in the world it is from the terrain's north.
  if (is_projected(whole.view) && !draws_planet(whole) && !whole.sun.time)
    whole.sun.azimuth -= map_grid_of(whole, builder_.staged(whole))->rotation();
  const Annotator annotator(whole, builder_.colouring(whole));
  const Scene& drawn = annotator.inner_scene();
  const World world = builder_.build(drawn);
  const std::unique_ptr<View> view = make_view(drawn, world);
  Annotations annotations = annotator.annotate(world, *view);
  if (options.note) std::ranges::for_each(annotations.doubts, options.note);
  if (options.note) std::ranges::for_each(weather_doubts(drawn, world), options.note);
  if (options.note && world.coat().drape) std::ranges::for_each(world.coat().drape->notes(), options.note);
  Film film = blank_film(picture_size(drawn), layers_needed(drawn.image));
  expose_tiles(*view, drawn, options, checkpoint_key, film);
  if (drawn.image.denoise && options.shard.count == 1) denoise(film);
  if (!drawn.image.layers.normal) film.normal = {};
  if (!drawn.image.layers.albedo) film.albedo = {};
  for (Image* image : {&film.radiance, &film.depth, &film.normal, &film.albedo})
    *image = annotator.with_margins(std::move(*image));
  add_annotations(std::move(annotations), drawn, film);
  film.found = std::move(found);
  film.terrain = scene.terrain.resolved();
  if (const Camera* camera = view->camera())
    film.camera = {to_array(camera->eye()), to_array(camera->target())};
  if (view->map_grid() && world.terrain->georeference && !drawn.legend.shows_any() && !has_overlay_key(drawn))
    film.georeference = view->map_grid()->pixels().georeference();
  return film;
}

Film render_own(const Scene& scene, Terrain terrain, const RenderOptions& options) {
  const std::string key = options.checkpoint.empty() ? "" : checkpoint_key(scene, terrain);
  return Studio(std::move(terrain), WorldBuilder::Use::once).shoot(scene, options, key);
}

Film render(const Scene& scene, Terrain terrain, const RenderOptions& options) {
  check_feasible(scene, terrain.heights.size(), WorldBuilder::Use::once);
  Value record = scene.terrain.makes(terrain) ? scene.terrain.resolved() : array_record(terrain);
  Film film = render_own(scene, std::move(terrain), options);
  film.terrain = std::move(record);
  return film;
}

Film render(const Scene& scene, const RenderOptions& options) {
  check_feasible(scene, scene.terrain.size(), WorldBuilder::Use::once);
  return render_own(scene, terrain_for(scene, options), options);
}

}  // namespace scarp
