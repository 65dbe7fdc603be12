// A planar terrain's heights, with their holes, as a surface in the world.
#pragma once

#include "scarp/core/terrain.hpp"
#include "scarp/render/maths/lookup.hpp"
#include "scarp/render/shapes/mesh.hpp"
#include "scarp/render/shapes/terrain_transform.hpp"

namespace scarp {

/// The surface at a point, as if it ran smoothly through the mesh's vertices.
struct SmoothPoint {
  Vec3 normal;
  /// From the facet out to that surface where it is convex (Hanika, 2021), and clear of the facets around
  /// where it is hollow. Rays that leave from there are shaded by no facet that the normal does not show.
  Vec3 bulge;
};

class HeightField {
 public:
  /// It shares the terrain's heights, and scales each as it is read.
  HeightField(const std::shared_ptr<const Terrain>& terrain, const TerrainTransform& transform);

  /// NaN at a hole.
  float z(int column, int row) const { return ((*heights_)(column, row) - base_) * scale_; }
  Vec3 vertex(int column, int row) const { return {eastings_[column], northings_[row], z(column, row)}; }

  /// Whether the cell east and south of a vertex is there.
  bool has_cell(int column, int row) const {
    return column >= 0 && row >= 0 && column + 1 < size().width && row + 1 < size().height &&
           !std::isnan(z(column, row) + z(column + 1, row) + z(column, row + 1) + z(column + 1, row + 1));
  }

  const TerrainTransform& transform() const { return transform_; }
  Size size() const { return transform_.size; }

  bool spans(const Vec3& point) const {
    return std::abs(point.x) < transform_.half_extent.x && std::abs(point.y) < transform_.half_extent.y;
  }

  const Vec2& samples_per_unit() const { return samples_per_unit_; }

  /// A point's column and row.
  Vec2 sample_at(float x, float y) const {
    return Vec2(x + transform_.half_extent.x, transform_.half_extent.y - y) * samples_per_unit_;
  }

  /// The cell under a point, or the nearest one.
  GridCell cell_at(float x, float y) const { return {size(), sample_at(x, y).x, sample_at(x, y).y}; }

  /// A point's place from (0, 0) in the north-west to (1, 1) in the south-east.
  Vec2 share_at(float x, float y) const {
    return {0.5f + x * share_per_unit_.x, 0.5f - y * share_per_unit_.y};
  }

  /// NaN over a hole.
  float height_at(float x, float y) const {
    return cell_at(x, y).blend_of([&](int column, int row) { return z(column, row); });
  }

  /// The same on the triangles that rays meet.
  float facet_height(float x, float y) const {
    const GridCell cell = cell_at(x, y);
    const auto at = [&](int east, int south) { return z(cell.column + east, cell.row + south); };
    const float twist = at(0, 0) + at(1, 1) - at(1, 0) - at(0, 1);
    return at(0, 0) + (at(1, 0) - at(0, 0)) * cell.across + (at(0, 1) - at(0, 0)) * cell.down +
           twist * std::max(cell.across + cell.down - 1, 0.f);
  }

  /// The same on a Catmull-Rom surface through the vertices, which has no facets to show when it is enlarged.
  float spline_height(float x, float y) const;

  SmoothPoint smooth_at(const Vec3& position) const;

  /// The same for a wall, as if the outline ran smoothly and not in steps of a cell.
  SmoothPoint smooth_wall_at(const Vec3& position, const Vec3& facet) const;

  /// The heights on a grid of at most `max_side` samples a side, with holes at their rim's height.
  Grid<float> coarse_heights(int max_side) const;

 private:
  friend class HeightTracer;

  struct Corner {
    Vec3 normal;
    float lift;  ///< How far its neighbours stand above its tangent plane.
  };

  Corner corner(int column, int row) const;
  /// The same, more slowly, where a neighbour may be missing.
  Corner rim_corner(int column, int row) const;

  TerrainTransform transform_;
  std::shared_ptr<const Grid<float>> heights_;
  float base_;
  float scale_;
  std::vector<float> eastings_;
  std::vector<float> northings_;
  Vec2 samples_per_unit_;
  Vec2 share_per_unit_;
};

/// Walls down to `floor` around the edge of the relief and of each hole in it.
std::vector<Quad> side_walls(const HeightField& relief, float floor);

}  // namespace scarp
