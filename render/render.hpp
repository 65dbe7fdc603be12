// From a scene to a picture on disk.
#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "scarp/core/image.hpp"
#include "scarp/core/parallel.hpp"
#include "scarp/render/scene.hpp"

namespace scarp {

struct Annotations;

/// What the camera recorded.
struct Film {
  Image radiance;  ///< Linear, with no tone curve. Alpha is coverage, unless the background is the sky.
  Image depth;     ///< This and the next two are empty unless `image.layers` names them.
  Image normal;
  Image albedo;
  Value found;  ///< The settings that the terrain decided, such as what `camera.aim` came to.
  std::optional<CameraPose> camera;          ///< Empty for a map.
  std::optional<Georeference> georeference;  ///< For a map of a placed terrain, in its own coordinates.
  /// The lines and letters that `develop` and `save` put over the radiance.
  std::shared_ptr<const Annotations> annotations;
  std::optional<Value> terrain;  ///< The [terrain] table of the heights that it shows.
  /// For `image.sharpen`, and otherwise empty: each pixel's squared error as it is shown, from 0 to 1, where
  /// `image.grain` has measured it. Alpha is the coverage of surfaces.
  Image noise;

  std::array<Image*, 5> images() { return {&radiance, &depth, &normal, &albedo, &noise}; }
};

struct RenderOptions {
  Progress progress;
  /// A folder where finished tiles are kept, and from which the same render takes them up. Empty for none.
  std::filesystem::path checkpoint;
  /// Renders only this share of the tiles, and leaves the rest of the film empty.
  Shard shard;
  /// Told each warning about the terrain's file. May be empty.
  std::function<void(const std::string&)> note;
  /// If set, the film is refined in passes of ever more samples, and this sees it after each: with its
  /// margins and marks, but not yet denoised.
  std::function<void(const Film&)> after_pass;
};

/// Renders `terrain`, which need not come from `scene.terrain`. If it does not, the picture's recipe holds
/// its digest instead; see `Recipe::makes`. The same pixels for any thread count.
Film render(const Scene& scene, Terrain terrain, const RenderOptions& options = {});

/// Generates the scene's terrain and renders it.
Film render(const Scene& scene, const RenderOptions& options = {});

/// The film as it is to be shown: exposed, tone-mapped and laid over the background.
Image develop(const Film& film, const Scene& scene);

/// The scene as a picture records it: with the film's terrain, what that decided, and the camera that was
/// used.
Value recipe_of(const Film& film, const Scene& scene);

/// Writes the picture in the format of the file's extension, with its recipe inside. Layers go beside
/// it, as NAME.depth.exr and so on.
void save(const Film& film, const Scene& scene, const std::filesystem::path& file);

/// Renders and saves, having first checked that the file can be written. Returns the files made.
///
/// Frames go to numbered pictures, NAME-001.png and so on, unless `is_animation`.
/// A shard keeps its tiles or frames in the checkpoint folder, FILE.parts by default; a later call for the
/// whole takes them up, finishes the file, and removes the folder.
std::vector<std::filesystem::path> render_to_file(const Scene& scene, const std::filesystem::path& file,
                                                  RenderOptions options = {});

/// Whether the frames go into one file: a GIF, or a WebP of a scene with [animate].
bool is_animation(const Scene& scene, const std::filesystem::path& file);

/// `pose` is the frame's own scene. Frames count from 0.
using FrameVisitor = std::function<void(int frame, const Scene& pose, const Film& film)>;

/// Renders the shard's frames in order. They share one height scale, and one world while the terrain stays.
void for_each_frame(const Scene& scene, const RenderOptions& options, const FrameVisitor& visit);

}  // namespace scarp
