#pragma once

#include "scarp/render/plugins/keys.hpp"
#include "scarp/render/scene.hpp"

namespace scarp {

/// What is known of a terrain before its heights are.
struct TerrainMetadata {
  Domain domain = Domain::plane;
  std::optional<Georeference> place;
  Size size;
};

SceneFacts facts_of(const Scene& scene, const TerrainMetadata& terrain);

/// For the scene's own terrain.
inline SceneFacts facts_of(const Scene& scene) {
  return facts_of(scene, {scene.terrain.domain(), scene.terrain.place(), scene.terrain.size()});
}

}  // namespace scarp
