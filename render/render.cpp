#include "scarp/render/render.hpp"

#include <fmt/core.h>

#include "scarp/core/limits.hpp"
#include "scarp/core/parallel.hpp"
#include "scarp/core/provenance.hpp"
#include "scarp/core/toml.hpp"
#include "scarp/render/film/checkpoint.hpp"
#include "scarp/render/film/denoise.hpp"
#include "scarp/render/film/exposure.hpp"
#include "scarp/render/staging.hpp"

namespace scarp {
namespace {

// Measured on large meshes: vertices take 12, and the two hierarchies over them the rest.
constexpr double mesh_bytes_per_sample = 26;

/// The layers that the film needs: those asked for, and the denoiser's guides.
Layers layers_needed(const ImageSettings& image) {
  return {image.layers.depth, image.layers.normal || image.denoise, image.layers.albedo || image.denoise};
}

/// Refuses what cannot be finished, before any work.
void check_feasible(const Scene& scene, Size terrain) {
  if (scene.image.denoise) require_denoiser();
  const Size picture = picture_size(scene);
  const Layers layers = layers_needed(scene.image);
  const int images = 2 + layers.depth + layers.normal + layers.albedo;  // One is the developed copy.
  const double per_sample = scene.view.kind == ViewKind::mountain ? mesh_bytes_per_sample : 12;
  require_memory(static_cast<double>(picture.area()) * sizeof(Rgba) * images +
                     static_cast<double>(terrain.area()) * scene.view.repeat * scene.view.repeat * per_sample,
                 fmt::format("a {}×{} picture of a {}×{} terrain", picture.width, picture.height,
                             terrain.width, terrain.height));
}

std::unique_ptr<View> make_view(const Scene& scene, Terrain terrain) {
  switch (scene.view.kind) {
    case ViewKind::mountain:
      return mountain_view(scene, std::move(terrain));
    case ViewKind::wireframe:
      return wireframe_view(scene, std::move(terrain));
    case ViewKind::globe:
      return globe_view(scene, std::move(terrain));
    case ViewKind::map:
      break;
  }
  const auto map_view = terrain.domain == Domain::sphere ? world_map_view : flat_map_view;
  return map_view(scene, std::move(terrain));
}

Film blank_film(Size size, Layers layers) {
  const auto layer = [&](bool is_wanted) { return is_wanted ? Image(size, {0, 0, 0, 0}) : Image(); };
  return {layer(true), layer(layers.depth), layer(layers.normal), layer(layers.albedo)};
}

/// Stands for everything that decides the pixels, wherever the input files happen to lie.
std::string checkpoint_key(const Scene& scene, const Terrain& terrain) {
  Value settings = write_scene(scene);
  settings.erase("terrain");
  settings.set("heights", digest({reinterpret_cast<const char*>(terrain.heights.values().data()),
                                  terrain.heights.values().size_bytes()}));
  const CellSize cell = terrain.cell_size.value_or(CellSize{0, 0});
  return digest(fmt::format("{} {} {} {} {} {}", version(), to_toml(settings), scene.terrain.algorithm(),
                            terrain.heights.width(), cell.east, cell.north));
}

}  // namespace

Film render(const Scene& scene, Terrain terrain, const RenderOptions& options) {
  check_feasible(scene, terrain.heights.size());
  const std::string key = options.checkpoint.empty() ? "" : checkpoint_key(scene, terrain);
  const std::unique_ptr<View> view = make_view(scene, staged(scene, std::move(terrain)));
  Film film = blank_film(picture_size(scene), layers_needed(scene.image));
  const Tiles tiles(film.radiance.size());

  std::optional<Checkpoint> checkpoint;
  std::vector<bool> is_done(tiles.count());
  if (!options.checkpoint.empty()) is_done = checkpoint.emplace(options.checkpoint, key, film).restore();
  std::vector<int> to_do;
  for (int tile = 0; tile < tiles.count(); ++tile) {
    if (!is_done[tile] && options.shard.takes(tile)) to_do.push_back(tile);
  }

  StepCounter counter(options.progress, "rendering", std::ssize(to_do));
  parallel_for(static_cast<int>(to_do.size()), [&](int item) {
    expose(*view, scene.image, tiles[to_do[item]], film);
    if (checkpoint) checkpoint->save(to_do[item]);
    counter.step();
  });

  if (scene.image.denoise && options.shard.count == 1) denoise(film);
  if (!scene.image.layers.normal) film.normal = {};
  if (!scene.image.layers.albedo) film.albedo = {};
  return film;
}

Film render(const Scene& scene, const RenderOptions& options) {
  check_feasible(scene, scene.terrain.size());
  return render(scene, scene.terrain.generate(options.progress), options);
}

}  // namespace scarp
