// A world is a terrain's shapes, surfaces, lights and media, with no camera. Frames, panels and candidate
// views share one build: each part is made again only when a decision that it takes has changed.
#pragma once

#include "scarp/render/shapes/facets.hpp"
#include "scarp/render/world/build_progress.hpp"
#include "scarp/render/world/traced_planet.hpp"
#include "scarp/render/world/world_plan.hpp"

namespace scarp {

struct PlanarWorld {
  std::shared_ptr<const Land> land;
  std::shared_ptr<const Facets> facets;   ///< Empty of edges, unless they were planned.
  Lazy<TracedPlane> traced;               ///< The parts that only rays need.
  std::shared_ptr<SceneryCache> scenery;  ///< A cache beside the world, of what the last camera needed.
};

struct PlanetWorld {
  std::shared_ptr<const Planet> planet;
  Lazy<TracedPlanet> traced;
};

/// None of its pointers is null.
struct World {
  std::shared_ptr<const Terrain> terrain;  ///< As prepared.
  std::variant<PlanarWorld, PlanetWorld> ground;
  BuildProgress progress;  ///< For the parts that are built only when a view asks.

  bool is_planet() const { return std::holds_alternative<PlanetWorld>(ground); }
  const PlanarWorld& planar() const { return std::get<PlanarWorld>(ground); }
  const PlanetWorld& spherical() const { return std::get<PlanetWorld>(ground); }
  const Land& land() const { return *planar().land; }
  const Planet& planet() const { return *spherical().planet; }
  const TerrainMaterial& material() const { return is_planet() ? planet().material() : land().material(); }
};

class WorldBuilder {
 public:
  enum class Use {
    once,  ///< The terrain is prepared in place, and not copied.
    again,
  };

  WorldBuilder(Terrain terrain, Use use, const Progress& progress = {});

  const Terrain& prepared(const Preprocess& preprocess);
  World build(const WorldPlan& plan);

 private:
  struct Parts;

  std::shared_ptr<Parts> parts_;
};

}  // namespace scarp
