// What is invented on a land for one camera: its ground with relief below the raster, its rocks and its
// trees. The camera's rays, their shadows and reflections meet this. Bounced rays meet only the bare `Solid`.
#pragma once

#include <optional>

#include "scarp/render/world/boulders.hpp"
#include "scarp/render/world/build_progress.hpp"
#include "scarp/render/world/forest.hpp"
#include "scarp/render/world/invented_ground.hpp"
#include "scarp/render/world/land.hpp"
#include "scarp/render/world/memoized.hpp"

namespace scarp {

struct SceneryPlan {
  InventedGround::Plan ground;
  ForestSettings forest;
  std::vector<float> abundances;  ///< Of each species.

  bool operator==(const SceneryPlan&) const = default;
};

class Scenery {
 public:
  /// `detail` is null where the ground is left as it is.
  Scenery(std::shared_ptr<const Land> land, std::shared_ptr<const Solid> solid,
          std::shared_ptr<const InventedGround> detail, const SceneryPlan& plan, const DetailCamera& viewer,
          const BuildProgress& progress);

  const Mesh& mesh() const { return mesh_; }

  /// Of its ground's relief, as in a `ReliefRecipe`.
  float wholeness() const { return detail_ ? detail_->recipe().wholeness() : 0; }

  /// How far it may stand above the terrain.
  float headroom() const { return headroom_; }

  /// As in a `ShadingPoint`.
  float painted(const Vec3& position) const { return forest_ ? forest_->painted(position) : 1; }

  /// These shade a hit on invented ground, on a piece of rock and on a tree.
  DiffusePoint ground_at(const Ray& ray, const Hit& hit, float footprint) const;
  DiffusePoint rock_at(const Ray& ray, const Hit& hit, float footprint) const;
  DiffusePoint tree_at(const Ray& ray, const Hit& hit, float footprint, const Vec3& to_sun) const;

 private:
  Vec2 half_extent() const;
  PatchPoint shaped(const Vec2& place, const GroundPatch& patch) const;
  ShadingPoint shading_point_at(const PatchPoint& point, float footprint) const;
  float lift_at(const Vec3& position) const;

  std::shared_ptr<const Land> land_;
  std::shared_ptr<const Solid> solid_;
  DetailCamera viewer_;
  std::shared_ptr<const InventedGround> detail_;
  float headroom_ = 0;
  std::optional<PatchMeshes> ground_;
  std::optional<Boulders> boulders_;
  std::optional<Forest> forest_;
  Mesh mesh_;
};

/// The last camera's scenery, and the ground under it, which the next camera shares.
class SceneryCache {
 public:
  const std::shared_ptr<const Scenery>& get(const std::shared_ptr<const Land>& land,
                                            const std::shared_ptr<const Solid>& solid,
                                            const SceneryPlan& plan, const DetailCamera& viewer,
                                            const BuildProgress& progress);

 private:
  template <class Part, class... Inputs>
  using OnLand = Memoized<Part, std::shared_ptr<const Land>, std::shared_ptr<const Solid>, Inputs...>;

  OnLand<InventedGround, InventedGround::Plan> ground_;
  OnLand<Scenery, std::shared_ptr<const InventedGround>, SceneryPlan, DetailCamera> scenery_;
};

}  // namespace scarp
