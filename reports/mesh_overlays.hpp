// A scene's overlays on a model: painted in its texture, or raised from its surface.
#pragma once

#include "scarp/core/height_file.hpp"
#include "scarp/render/scene.hpp"

namespace scarp {

/// The ground's colours, as fine as the drape's and the overlays need. Each of these adds to `notes`.
Image mesh_texture(const Scene& scene, const Terrain& terrain, std::vector<std::string>& notes);

/// The terrain on a grid that is fine enough for the overlays, which stand on it. `mesh` gets an error that
/// is small enough to keep them.
Terrain with_raised_overlays(const Scene& scene, const Terrain& terrain, MeshOptions& mesh,
                             std::vector<std::string>& notes);

}  // namespace scarp
