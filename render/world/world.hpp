// A world is a terrain's shapes, surfaces, lights and media, with no camera. Frames, panels and candidate
// views share one build: each part is made again only when a setting that it takes has changed.
#pragma once

#include <memory>

#include "scarp/render/scene.hpp"
#include "scarp/render/shapes/facets.hpp"
#include "scarp/render/world/globe.hpp"
#include "scarp/render/world/landform.hpp"

namespace scarp {

/// It has a land or a planet, and for a traced view the solid form of that too.
struct World {
  std::shared_ptr<const Terrain> terrain;  ///< As staged.
  std::shared_ptr<const Facets> facets;    ///< For a wireframe.
  std::shared_ptr<const Land> land;
  std::shared_ptr<const Landform> landform;
  std::shared_ptr<const Planet> planet;
  std::shared_ptr<const Globe> globe;
  std::shared_ptr<KeptScenery> scenery;  ///< The last that a view made of the landform.

  const Coat& coat() const { return land ? land->coat() : planet->coat(); }
};

class WorldBuilder {
 public:
  enum class Use {
    once,  ///< The terrain is staged in place, and not copied.
    again,
  };

  WorldBuilder(Terrain terrain, Use use);
  ~WorldBuilder();

  /// The terrain as the scene's view draws it.
  const Terrain& staged(const Scene& scene);

  /// Without the parts that only rays need.
  World colouring(const Scene& scene);
  World build(const Scene& scene);

 private:
  struct Parts;

  std::unique_ptr<Parts> parts_;
};

}  // namespace scarp
