// Whole jobs: a picture or a turntable, in one go or in shards.
#include <fmt/core.h>

#include <cmath>
#include <numbers>

#include "scarp/core/files.hpp"
#include "scarp/core/provenance.hpp"
#include "scarp/render/film/checkpoint.hpp"
#include "scarp/render/render.hpp"

namespace scarp {
namespace {

namespace fs = std::filesystem;

constexpr double seconds_a_turn = 6;

Scene turned(Scene scene, int frame) {
  const double angle = 360.0 * frame / scene.image.frames;
  const auto turn = [](double& bearing, double by) { bearing = std::fmod(bearing + by, 360); };
  if (scene.view.kind == ViewKind::globe || scene.view.kind == ViewKind::map) {
    turn(scene.view.longitude, -angle);  // Eastward, as the Earth spins.
    return scene;
  }
  // The terrain turns under a fixed camera and sun, so no frame is lit from behind.
  turn(scene.camera.azimuth, angle);
  turn(scene.sun.azimuth, angle);
  const double sine = std::sin(angle * std::numbers::pi / 180);
  const double cosine = std::cos(angle * std::numbers::pi / 180);
  for (auto* point : {&scene.camera.position, &scene.camera.look_at}) {
    if (const auto was = *point)
      *point = {(*was)[0] * cosine + (*was)[1] * sine, (*was)[1] * cosine - (*was)[0] * sine, (*was)[2]};
  }
  return scene;
}

fs::path numbered(const fs::path& file, int frame, int frames) {
  return file.parent_path() / fmt::format("{}-{:0{}}{}", file.stem().string(), frame + 1,
                                          frames > 999 ? 4 : 3, file.extension().string());
}

/// Makes the shard's frames, except those that an earlier run has made from the same scene.
std::vector<fs::path> render_frames(const Scene& scene, const fs::path& file, const RenderOptions& options) {
  std::vector<int> frames;
  for (int frame = 0; frame < scene.image.frames; ++frame) {
    if (options.shard.takes(frame)) frames.push_back(frame);
  }
  std::optional<Terrain> terrain;
  std::vector<fs::path> files;
  StepCounter counter(options.progress, "rendering frames", std::ssize(frames));
  for (const int frame : frames) {
    const Scene pose = turned(scene, frame);
    const fs::path& picture = files.emplace_back(numbered(file, frame, scene.image.frames));
    if (!fs::exists(picture) || read_description(picture) != provenance_text(write_scene(pose), picture)) {
      if (!terrain) terrain = scene.terrain.generate();
      save(render(pose, *terrain), pose, picture);
    }
    counter.step();
  }
  return files;
}

std::vector<fs::path> render_animation(Scene scene, const fs::path& file, const RenderOptions& options) {
  scene.image.layers = {};
  std::vector<fs::path> frames = render_frames(scene, options.checkpoint / "frame.png", options);
  if (options.shard.count > 1) return frames;
  write_animation(
      file, scene.image.frames, std::clamp(scene.image.frames / seconds_a_turn, 2.0, 50.0),
      [&](int frame) { return read_image(frames[frame]); }, provenance_text(write_scene(scene), file));
  for (const fs::path& frame : frames) fs::remove(frame);
  discard_checkpoint(options.checkpoint);
  return {file};
}

}  // namespace

std::vector<fs::path> render_to_file(const Scene& scene, const fs::path& file, RenderOptions options) {
  const bool is_animation = extension_of(file) == ".gif";
  if (!is_animation) image_format(file);
  require_writable(file);
  const fs::path parts = file.string() + ".parts";
  if (options.checkpoint.empty() && (is_animation || options.shard.count > 1 || fs::is_directory(parts))) {
    options.checkpoint = parts;
  }
  if (is_animation) return render_animation(scene, file, options);
  if (scene.image.frames > 1) return render_frames(scene, file, options);

  const Film film = render(scene, options);
  if (options.shard.count > 1) return {options.checkpoint};
  save(film, scene, file);
  if (!options.checkpoint.empty()) discard_checkpoint(options.checkpoint);
  return {file};
}

}  // namespace scarp
