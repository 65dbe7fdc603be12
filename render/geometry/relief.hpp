// A planar terrain placed in the world: x east, y north, z up, the longer side from -1 to 1.
#pragma once

#include "scarp/core/terrain.hpp"
#include "scarp/render/geometry/mesh.hpp"
#include "scarp/render/lookup.hpp"
#include "scarp/render/settings.hpp"

namespace scarp {

/// How samples and heights become world positions.
struct Placement {
  Placement(const Terrain& terrain, const ViewSettings& view);

  float z(double height) const { return static_cast<float>((height - range.min) * z_per_height); }
  Vec2 position(Point sample) const;

  Size size;
  HeightRange range;
  Vec2 half_extent{1, 1};
  float top = 0;                          ///< The z of the highest point, or the room left for it.
  double z_per_height = 0;                ///< 0 for a constant terrain.
  std::optional<double> metres_per_unit;  ///< Along the ground.
};

/// The surface at a point, as if it ran smoothly through the mesh's vertices.
struct SmoothPoint {
  Vec3 normal;
  /// From the facet out to that surface. Rays that leave from there cast no stair-step terminator
  /// (Hanika, 2021).
  Vec3 bulge;
};

class Relief {
 public:
  /// Takes the heights: the vertices are the only copy kept, which saves 4 bytes a sample.
  Relief(Grid<float> heights, const Placement& placement);

  const Sheet& sheet() const { return sheet_; }
  const Placement& placement() const { return placement_; }
  Size size() const { return sheet_.size(); }

  bool spans(const Vec3& point) const {
    return std::abs(point.x) < placement_.half_extent.x && std::abs(point.y) < placement_.half_extent.y;
  }

  const Vec2& samples_per_unit() const { return samples_per_unit_; }

  /// A point's column and row.
  Vec2 sample_at(float x, float y) const {
    return Vec2(x + placement_.half_extent.x, placement_.half_extent.y - y) * samples_per_unit_;
  }

  /// The cell under a point, or the nearest one.
  GridCell cell_at(float x, float y) const { return {size(), sample_at(x, y).x, sample_at(x, y).y}; }

  /// A point's place from (0, 0) in the north-west to (1, 1) in the south-east.
  Vec2 share_at(float x, float y) const {
    return {0.5f + x * share_per_unit_.x, 0.5f - y * share_per_unit_.y};
  }

  /// NaN over a hole.
  float height_at(float x, float y) const {
    return cell_at(x, y).blend_of([&](int column, int row) { return sheet_(column, row).z; });
  }

  SmoothPoint smooth_at(const Vec3& position) const;

  /// The heights on a grid of at most `max_side` samples a side, with holes at their rim's height.
  Grid<float> coarse_heights(int max_side) const;

 private:
  Vec3 vertex_normal(int column, int row) const;

  Placement placement_;
  Sheet sheet_;
  Vec2 samples_per_unit_;
  Vec2 share_per_unit_;
};

/// Walls down to `floor` around the edge of the relief and of each hole in it.
std::vector<Quad> side_walls(const Relief& relief, float floor);

}  // namespace scarp
