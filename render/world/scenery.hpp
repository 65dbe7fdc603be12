// What is invented on a land for one camera: its ground with relief below the raster, and its trees. The
// camera's rays, their shadows and reflections meet this. Bounced rays meet only the bare `Solid`.
#pragma once

#include <optional>

#include "scarp/render/shapes/fine_relief.hpp"
#include "scarp/render/world/forest.hpp"
#include "scarp/render/world/kept.hpp"
#include "scarp/render/world/land.hpp"

namespace scarp {

struct Invention {
  float detail = 0;
  float bedding = 0;
  ForestSettings forest;

  bool operator==(const Invention&) const = default;
};

class Scenery {
 public:
  Scenery(std::shared_ptr<const Land> land, std::shared_ptr<const Solid> solid, const Invention& invention,
          const Vantage& vantage);

  const Mesh& mesh() const { return mesh_; }

  /// How far it may stand above the terrain.
  float headroom() const { return headroom_; }

  /// As in a `Site`.
  float painted(const Vec3& position) const { return forest_ ? forest_->painted(position) : 1; }

  /// For a hit on a plot, and on a tree.
  LitPoint ground_at(const Ray& ray, const Hit& hit, float footprint) const;
  LitPoint tree_at(const Ray& ray, const Hit& hit, float footprint, const Vec3& to_sun) const;

 private:
  struct Slope {
    Vec2 gradient;
    float steepest;  ///< Nearby, in any direction.
  };

  Slope slope_at(const Vec2& place) const;
  float softened_height(const Vec2& place) const;
  Vec2 half_extent() const;
  Vec2 source_of(const Vec3& position) const;
  PlotPoint shaped(const Vec2& place, const Plot& plot) const;
  Site site_at(const PlotPoint& point, float footprint) const;
  float lift_at(const Vec3& position) const;

  std::shared_ptr<const Land> land_;
  std::shared_ptr<const Solid> solid_;
  Vantage vantage_;
  std::optional<FineRelief> detail_;
  float headroom_ = 0;
  std::optional<PlotMeshes> ground_;
  std::optional<Forest> forest_;
  Mesh mesh_;
};

using KeptScenery =
    Kept<Scenery, std::shared_ptr<const Land>, std::shared_ptr<const Solid>, Invention, Vantage>;

}  // namespace scarp
