// From a scene to a picture on disk.
#pragma once

#include "scarp/core/image.hpp"
#include "scarp/render/scene.hpp"

namespace scarp {

/// What the camera recorded.
struct Film {
  Image radiance;  ///< Linear, with no tone curve. Alpha is coverage, unless the background is the sky.
  Image depth;     ///< This and the next two are empty unless `image.layers` names them.
  Image normal;
  Image albedo;
};

/// A rectangle of a picture, in pixels from its top left corner.
struct Window {
  int left = 0;
  int top = 0;
  Size size;
};

struct RenderOptions {
  Progress progress;
  /// Renders this part alone. The film has its size, and the pixels that it has in the whole picture.
  std::optional<Window> window;
  /// Work is saved here as it goes and taken up again by the same render. Empty for none.
  std::filesystem::path checkpoint;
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

}  // namespace scarp
