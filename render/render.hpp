// From a scene to a picture on disk.
#pragma once

#include "scarp/core/image.hpp"
#include "scarp/core/shard.hpp"
#include "scarp/render/scene.hpp"

namespace scarp {

/// What the camera recorded.
struct Film {
  Image radiance;  ///< Linear, with no tone curve. Alpha is coverage, unless the background is the sky.
  Image depth;     ///< This and the next two are empty unless `image.layers` names them.
  Image normal;
  Image albedo;
};

struct RenderOptions {
  Progress progress;
  /// A folder where finished tiles are kept, and from which the same render takes them up. Empty for none.
  std::filesystem::path checkpoint;
  /// Renders only this share of the tiles, and leaves the rest of the film empty.
  Shard shard;
};

/// The picture's size in pixels.
Size picture_size(const Scene& scene);

/// Renders `terrain`, which need not come from `scene.terrain`. The same pixels for any thread count.
Film render(const Scene& scene, Terrain terrain, const RenderOptions& options = {});

/// Generates the scene's terrain and renders it.
Film render(const Scene& scene, const RenderOptions& options = {});

/// The film as it is to be shown: exposed, tone-mapped and laid over the background.
Image develop(const Film& film, const Scene& scene);

/// Writes the picture in the format of the file's extension, with its recipe inside. Layers go beside
/// it, as NAME.depth.exr and so on.
void save(const Film& film, const Scene& scene, const std::filesystem::path& file);

/// Renders and saves, having first checked that the file can be written. Returns the files made.
///
/// A turntable goes to numbered pictures, NAME-001.png and so on, or to one animation if `file` is a GIF.
/// A shard keeps its tiles or frames in the checkpoint folder, FILE.parts by default; a later call for the
/// whole takes them up, finishes the file, and removes the folder.
std::vector<std::filesystem::path> render_to_file(const Scene& scene, const std::filesystem::path& file,
                                                  RenderOptions options = {});

}  // namespace scarp
