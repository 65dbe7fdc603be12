#include "scarp/reports/scout.hpp"

#include "scarp/core/files.hpp"
#include "scarp/core/toml.hpp"
#include "scarp/render/jobs/render_loop.hpp"
#include "scarp/reports/scout/scout_files.hpp"

namespace scarp {
namespace {

constexpr double preview_pixels = 480 * 320;
constexpr int preview_samples = 4;

struct Candidate {
  int terrain;  ///< Counts from the scene's own seed.
  Viewpoint view;
};

bool is_globe(const Scene& scene) {
  return view_entry(scene.view.kind).traits.viewing == Viewing::from_space;
}
bool is_outdoors(const Scene& scene) { return view_entry(scene.view.kind).traits.is_outdoors(); }

SearchSpace freedom_in(const Value& settings, const Scene& scene) {
  const auto is_free = [&](std::initializer_list<const char*> keys) {
    return std::ranges::none_of(keys, [&](const char* key) {
      return settings.find(key) || std::ranges::count(scene.animate, key, &Track::key) > 0;
    });
  };
  SearchSpace freedom{.sun_azimuth = is_free({"sun.azimuth", "sun.time"}),
                      .sun_elevation = is_free({"sun.elevation", "sun.time"})};
  if (is_globe(scene)) {
    freedom.azimuth = is_free({"view.longitude", "camera.aim"});
    freedom.elevation = is_free({"view.latitude", "camera.aim"});
    return freedom;
  }
  const bool is_placed = !is_free({"camera.position", "camera.from"});
  freedom.azimuth = !is_placed && is_free({"camera.azimuth"});
  freedom.elevation = !is_placed && is_free({"camera.elevation"});
  freedom.place = freedom.azimuth && freedom.elevation && scene.view.base == Base::landscape &&
                  !scene.camera.orthographic;
  freedom.aim = (freedom.place || is_placed) && is_free({"camera.look_at", "camera.aim"});
  return freedom;
}

/// The keys that fix the terrain which was scouted. Erosion, for one, cuts other valleys at another size.
Value terrain_keys(const Value& settings, const Scene& scene, int terrain) {
  Value keys;
  if (scene.terrain.source() == TerrainSource::file) return keys;
  const Value recipe = scene.terrain.resolved();
  const std::uint64_t seed = decode_or_refuse("terrain.seed", *recipe.find("seed"), takes::seed()) + terrain;
  keys.set("terrain.seed", takes::seed().encode(seed));
  if (!settings.find("terrain.size") && !is_globe(scene)) keys.set("terrain.size", *recipe.find("size"));
  return keys;
}

Value merged(Value settings, const Value& more) {
  settings.merge(more);
  return settings;
}

Scene preview_of(Scene scene) {
  const Size size = picture_size(scene);
  const double scale = std::min(std::sqrt(preview_pixels / static_cast<double>(size.area())), 1.);
  scene.image.size = {std::max(std::round(size.width * scale), 1.),
                      std::max(std::round(size.height * scale), 1.)};
  scene.image.dpi = std::max(std::round(scene.image.dpi * scale), 1.);
  scene.image.samples = std::min(scene.image.samples, preview_samples);
  scene.image.noise = scene.image.grain = std::nullopt;
  scene.image.layers = {};
  scene.image.frames = 1;
  scene.animate.clear();
  return scene;
}

/// The best, with no more from one terrain than its share.
std::vector<Candidate> best_of(std::vector<Candidate> candidates, const ScoutOptions& options) {
  const int share = (options.count + options.seeds - 1) / options.seeds;
  std::ranges::sort(candidates, std::greater(), [](const Candidate& find) { return find.view.score; });
  std::vector<Candidate> best;
  for (Candidate& find : candidates) {
    if (std::ssize(best) < options.count &&
        std::ranges::count(best, find.terrain, &Candidate::terrain) < share)
      best.push_back(std::move(find));
  }
  return best;
}

}  // namespace

std::vector<ScoutedView> scout(Value settings, const std::filesystem::path& folder,
                               const ScoutOptions& options) {
  if (options.seeds < 1 || options.count < 1) refuse("scouting needs at least one seed and one view");
  if (is_outdoors(read_scene(settings)) && !settings.find("view.base"))
    settings.set("view.base", "landscape");
  const Scene given = read_scene(settings);
  if (!is_outdoors(given) && !is_globe(given))
    refuse("only a mountain view or a globe can be scouted; set view.kind to one of those");
  if (options.seeds > 1 && given.terrain.source() == TerrainSource::file)
    refuse("a height file has no seed to vary, so it takes no --seeds");
  if (options.note) std::ranges::for_each(idle_keys(settings, given), options.note);
  check_feasible(preview_of(given), given.terrain.size(), WorldBuilder::Use::again);
  require_scout_folder(folder, given);

  std::optional<Planner> planner;
  int loaded = -1;
  const auto load = [&](int terrain) {
    Scene scene = read_scene(merged(settings, terrain_keys(settings, given, terrain)));
    if (loaded == terrain) return scene;
    planner.reset();
    planner.emplace(terrain_for(scene, {.note = loaded < 0 ? options.note : nullptr}),
                    WorldBuilder::Use::again);
    loaded = terrain;
    return scene;
  };
  std::vector<Candidate> candidates;
  StepCounter searched(options.progress, "scouting", options.seeds);
  for (int terrain = 0; terrain < options.seeds; ++terrain) {
    const Scene scene = load(terrain);
    for (Viewpoint& view : planner->viewpoints(scene, freedom_in(settings, given), options.count))
      candidates.push_back({terrain, std::move(view)});
    searched.step();
  }
  candidates = best_of(std::move(candidates), options);

  std::vector<ScoutedView> views(candidates.size());
  StepCounter drawn(options.progress, "rendering previews", std::ssize(candidates));
  for (int terrain = options.seeds - 1; terrain >= 0; --terrain) {
    for (int rank = 0; rank < std::ssize(candidates); ++rank) {
      if (candidates[rank].terrain != terrain) continue;
      load(terrain);
      const Value chosen = merged(terrain_keys(settings, given, terrain), candidates[rank].view.settings);
      const Value whole = merged(settings, chosen);
      const Scene scene = read_scene(whole);
      views[rank] = scouted_files(folder, rank);
      views[rank].score = std::round(1000. * candidates[rank].view.score) / 1000;
      views[rank].chosen = chosen;
      save(render(planner->plan(preview_of(scene))), preview_of(scene), views[rank].picture);
      write_scouted_scene(whole, scene, views[rank].scene);
      drawn.step();
    }
  }
  write_scout_page(views, picture_size(preview_of(given)),
                   settings.find("image.size") ? std::optional(picture_size(given)) : std::nullopt, folder);
  return views;
}

}  // namespace scarp
