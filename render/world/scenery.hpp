// What is invented on a land for one camera: its ground with relief below the raster, its rocks and its
// trees. The camera's rays, their shadows and reflections meet this. Bounced rays meet only the bare `Solid`.
#pragma once

#include <optional>

#include "scarp/render/shapes/debris_cones.hpp"
#include "scarp/render/shapes/fine_relief.hpp"
#include "scarp/render/world/boulders.hpp"
#include "scarp/render/world/build_progress.hpp"
#include "scarp/render/world/forest.hpp"
#include "scarp/render/world/land.hpp"
#include "scarp/render/world/memoized.hpp"

namespace scarp {

struct SceneryPlan {
  float detail = 0;
  Rock rock = Rock::granite;
  ForestSettings forest;
  std::vector<float> abundances;  ///< Of each species.
  bool is_generated = false;      ///< Then its spires, horns and knolls are worn down. A survey's are real.

  bool operator==(const SceneryPlan&) const = default;
};

class Scenery {
 public:
  Scenery(std::shared_ptr<const Land> land, std::shared_ptr<const Solid> solid, const SceneryPlan& plan,
          const DetailCamera& viewer, const BuildProgress& progress);

  const Mesh& mesh() const { return mesh_; }

  /// How far it may stand above the terrain.
  float headroom() const { return headroom_; }

  /// As in a `ShadingPoint`.
  float painted(const Vec3& position) const { return forest_ ? forest_->painted(position) : 1; }

  /// The z of a sea bed that the terrain has at `z`.
  float bed_height(float z) const;

  /// These shade a hit on invented ground, on a piece of rock and on a tree.
  DiffusePoint ground_at(const Ray& ray, const Hit& hit, float footprint) const;
  DiffusePoint rock_at(const Ray& ray, const Hit& hit, float footprint) const;
  DiffusePoint tree_at(const Ray& ray, const Hit& hit, float footprint, const Vec3& to_sun) const;

 private:
  float worn_height(const Vec2& place) const;
  /// `worn` is at its `worn_height`.
  Slope slope_at(const Vec3& worn, float step) const;
  float softened_height(const Vec2& place) const;
  /// Raises a point that is under a cone of scree by a `share` of the way to its surface.
  void bury(PatchPoint& point, float share) const;
  Vec2 half_extent() const;
  PatchPoint shaped(const Vec2& place, const GroundPatch& patch) const;
  ShadingPoint shading_point_at(const PatchPoint& point, float footprint) const;
  float lift_at(const Vec3& position) const;

  std::shared_ptr<const Land> land_;
  std::shared_ptr<const Solid> solid_;
  DetailCamera viewer_;
  std::optional<FineRelief> detail_;
  Grid<float> ceiling_;  ///< What would stand above it, as a needle or a blade, has fallen. It may be empty.
  Grid<float> wear_;     ///< As `knoll_wear` gives it. It may be empty.
  Grid<Vec2> smoothed_;  ///< The z and the slope of `FineRelief::Smoothed`.
  std::optional<DebrisCones> cones_;
  float headroom_ = 0;
  std::optional<PatchMeshes> ground_;
  std::optional<Boulders> boulders_;
  std::optional<Forest> forest_;
  Mesh mesh_;
};

using SceneryCache =
    Memoized<Scenery, std::shared_ptr<const Land>, std::shared_ptr<const Solid>, SceneryPlan, DetailCamera>;

}  // namespace scarp
