// The ground as one camera needs it: a quadtree of square patches, each a small mesh whose cells are a few
// pixels across. What is hidden, or out of the picture, is left coarse, since it only casts shadows.
#pragma once

#include <functional>

#include "scarp/render/maths/detail_camera.hpp"
#include "scarp/render/shapes/lie.hpp"
#include "scarp/render/shapes/solid.hpp"

namespace scarp {

enum class Visibility : std::uint8_t {
  hidden,
  indirect,  ///< Only the ground's trees, or their shadows, may be in the picture.
  direct,
};

struct GroundPatch {
  static constexpr int cells = 32;  ///< Along a side.

  Vec2 corner;  ///< South-west.
  float side;
  float footprint;  ///< Of a pixel, at its nearest.
  Visibility visibility = Visibility::direct;
  float stretch = 1;  ///< Of its cells, by its slope.

  float cell() const { return side / cells; }
};

/// How far the ground may matter from where the terrain has it.
struct PatchMargins {
  float above;   ///< For trees and invented relief.
  float aside;   ///< How far the ground itself is likely to move.
  float floor;   ///< The z below which water hides everything.
  float finest;  ///< The smallest cell worth having.
};

/// They cover the terrain and its surround once, and may overhang a block.
std::vector<GroundPatch> patches_for(const Solid& solid, const DetailCamera& viewer,
                                     const PatchMargins& margins);

/// A point of the finished ground.
struct PatchPoint {
  Vec3 position;
  Vec3 normal = zenith;
  Lie lie;
};

/// The patches' meshes. Each has a skirt, which hangs underground and closes the cracks beside coarser
/// patches.
class PatchMeshes {
 public:
  /// Gives the point that stands for an x and y, in a patch; its normal is ignored.
  using Shape = std::function<PatchPoint(const Vec2& place, const GroundPatch& patch)>;

  /// No point lies beyond `half_extent`, and no skirt below `floor`.
  PatchMeshes(std::vector<GroundPatch> patches, const Vec2& half_extent, float floor, const Shape& shape);

  const std::vector<GroundPatch>& patches() const { return patches_; }

  /// The mesh must not outlast this.
  void add_to(Mesh& mesh) const { mesh.add_stack(stack_, Part::patch); }

  /// From the patches' outer edges down to the floor.
  std::vector<Quad> walls() const;

  /// `place` is in cells from the patch's corner.
  PatchPoint at(int patch, const Vec2& place) const;
  PatchPoint at(const Hit& hit) const {
    return at(static_cast<int>(hit.item), hit.within * (side - 1) - Vec2(1));
  }

  struct Facet {
    Vec3 normal;
    float length;
  };
  /// The whole cell that is hit. A triangle's own normal would rib a wall, where the cells are slivers.
  Facet facet(const Hit& hit) const;

 private:
  static constexpr int side = GroundPatch::cells + 3;  // Points, with the skirt.

  /// What a point has besides its position, in a quarter of the room.
  struct Packed {
    Imath::V3s normal{0};
    Imath::Vec4<std::int8_t> lie{0};
  };

  void build(int index, const Shape& shape);
  void find_normals(int index);

  /// The way that a skirt hangs from a point: down, but back where that would bring it out through an
  /// overhang.
  Vec3 into_rock(int top, int column, int row) const;

  std::vector<GroundPatch> patches_;
  Vec2 half_extent_;
  float floor_;
  PointGrid stack_;
  Grid<Packed> extras_;
};

}  // namespace scarp
