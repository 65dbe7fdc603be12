// Billows heaped on a level base, as high as a map of the weather allows. One tile of them is kept, as a
// field of depths inside the surface.
#pragma once

#include "scarp/render/maths/voxels.hpp"
#include "scarp/render/media/cloud_layer.hpp"

namespace scarp {

/// Of the dry air round a cloud, which stops a narrow tower.
enum class Entrainment { weak, strong };

/// Lengths are in thicknesses of the layer, so that a deck is the same at any size.
struct HeapShape {
  float tile;      ///< Its side.
  float rise;      ///< Of the tops, for one deviation of the weather.
  float billow;    ///< The size of the largest.
  float softness;  ///< Of its edge.
  float depth;     ///< Optical, through a whole thickness.
  float taper;     ///< How fast it narrows upward.
  float lean = 0;  ///< Of its towers, downwind: a tangent.
  /// How plump its lumps of twice a billow's size are, which keep a tower from being a cone.
  float turrets = 0;
  Entrainment entrainment = Entrainment::weak;
};

class HeapTile {
 public:
  // In cells.
  static constexpr int side = 256;
  static constexpr int storeys = 32;

  static constexpr float base_height = 0.05f;  ///< Where vapour condenses, in thicknesses.
  static constexpr float plumpness = 1.55f;    ///< How far a billow stands out, in its own sizes.

  /// `extinction` is that inside a cloud, for each unit of the world.
  HeapTile(const CloudLayer& layer, const HeapShape& shape, float extinction);

  const Voxels& inside() const { return inside_; }
  Vec3 cell_size() const { return Vec3(1) / cells_per_unit_; }

  Vec3 cell_of(const Vec3& point) const {
    Vec3 cell = (point - zenith * base_) * cells_per_unit_ + origin_;
    cell.z = std::clamp(cell.z, 0.f, storeys - 1.001f);
    return cell;
  }

  /// From the middle of the terrain on the layer's base, to the nearest copy of a cell.
  Vec3 from_middle(const Imath::V3i& cell) const;

 private:
  void heap(const CloudLayer& layer, const HeapShape& shape, float extinction);
  void centre_on_terrain(const CloudLayer& layer, float extinction);

  float base_;
  Vec3 cells_per_unit_;
  Vec3 origin_{0};  ///< The cell at the middle of the terrain, on the base.
  Voxels inside_;
};

}  // namespace scarp
