// Whole jobs: a picture or its frames, in one go or in shards. Every file is checked before any work.
#include <fmt/core.h>

#include "scarp/core/files.hpp"
#include "scarp/core/provenance.hpp"
#include "scarp/render/jobs/checkpoint.hpp"
#include "scarp/render/jobs/frame_sequence.hpp"
#include "scarp/render/jobs/saving.hpp"
#include "scarp/render/scene/animation.hpp"

namespace scarp {
namespace {

namespace fs = std::filesystem;
using Paths = std::vector<fs::path>;

fs::path numbered(const fs::path& file, int frame, int frames) {
  return file.parent_path() / fmt::format("{}-{:0{}}{}", file.stem().string(), frame + 1,
                                          frames > 999 ? 4 : 3, file.extension().string());
}

/// Makes the shard's frames, except those that an earlier run has left whole from the same scene.
Paths render_frames(const Scene& scene, const fs::path& file, const RenderOptions& options) {
  std::vector<int> frames;
  Paths files;
  for (int frame = 0; frame < scene.image.frames; ++frame) {
    if (!options.shard.takes(frame)) continue;
    frames.push_back(frame);
    require_savable(scene, files.emplace_back(numbered(file, frame, scene.image.frames)));
  }
  FrameSequence sequence(scene, options);
  StepCounter counter(options.progress, frames_task, std::ssize(frames));
  for (std::size_t i = 0; i < frames.size(); ++i) {
    const Scene pose = sequence.pose(frames[i]);
    if (!is_saved(pose, files[i])) save(sequence.render(pose), pose, files[i]);
    counter.step();
  }
  return files;
}

Paths render_animation(Scene scene, const fs::path& file, const RenderOptions& options) {
  scene.image.layers = {};
  const Value settings = write_scene(scene);
  require_not_an_input(settings, file);
  require_animation_fits(file, picture_size(scene), scene.image.frames);
  if (extension_of(file) == ".gif") require_opaque(scene, file);
  const std::string key = settings_digest(settings);
  Paths frames = render_frames(scene, kept_frame(options.checkpoint, key), options);
  if (options.shard.count > 1) return frames;
  write_animation(
      file, scene.image.frames, frame_rate(scene.image.frames),
      [&](int frame) { return read_image(frames[frame]); }, provenance_text(settings, file));
  discard_checkpoint(options.checkpoint, key);
  return {file};
}

Paths render_still(const Scene& scene, const fs::path& file, const RenderOptions& options) {
  require_savable(scene, file);
  const RenderPlan plan = plan_once(scene, options);
  const Film film = render(plan, options);
  if (options.shard.count > 1) return {options.checkpoint};
  save(film, scene, file);
  if (!options.checkpoint.empty()) discard_checkpoint(options.checkpoint, plan.key());
  return {file};
}

}  // namespace

bool is_animation(const Scene& scene, const fs::path& file) {
  return extension_of(file) == ".gif" || (extension_of(file) == ".webp" && !scene.animate.empty());
}

Paths render_to_file(const Scene& scene, const fs::path& file, RenderOptions options) {
  const bool is_one_animation = is_animation(scene, file);
  if (!is_one_animation) require_picture_name(file);
  require_writable(file);
  if (!is_one_animation && scene.image.frames > 1) return render_frames(scene, file, options);
  const fs::path parts = file.string() + ".parts";
  const bool uses_own_folder =
      options.checkpoint.empty() && (is_one_animation || options.shard.count > 1 || fs::is_directory(parts));
  if (uses_own_folder) options.checkpoint = parts;
  if (!options.checkpoint.empty()) require_writable(kept_frame(options.checkpoint, "tiles"));
  Paths files;
  try {
    files = is_one_animation ? render_animation(scene, file, options)
                             : render_still(scene.animate.empty() ? scene : FrameSequence(scene, {}).pose(0),
                                            file, options);
  } catch (...) {
    std::error_code is_in_use;
    if (uses_own_folder) fs::remove(parts, is_in_use);
    throw;
  }
  // All that is kept in this picture's own folder was for earlier versions of it.
  if (uses_own_folder && options.shard.count == 1) discard_checkpoint(parts, "");
  return files;
}

}  // namespace scarp
