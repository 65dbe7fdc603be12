#include "scarp/render/trees/crown_light.hpp"

#include <Imath/ImathBox.h>

#include <numeric>

namespace scarp {
namespace {

using Imath::V3i;

// Leaves that face every way show half of their area to any direction (Ross, 1981).
constexpr float shown_leaf_share = 0.5f;

// The neighbours that light comes from. Other trees hide the horizon.
constexpr std::array skyward_steps = {V3i(0, 0, 1),  V3i(1, 0, 1),  V3i(-1, 0, 1),
                                      V3i(0, 1, 1),  V3i(0, -1, 1), V3i(2, 2, 1),
                                      V3i(-2, 2, 1), V3i(2, -2, 1), V3i(-2, -2, 1)};

}  // namespace

CrownLight::CrownLight(std::span<const Quad> leaves, int side) : open_(side, side) {
  std::ranges::fill(open_.values(), leaves.empty() ? 1.f : 0.f);
  if (leaves.empty()) return;
  Imath::Box3f bounds;
  for (const Quad& leaf : leaves) {
    for (const Vec3& point : leaf) bounds.extendBy(point);
  }
  // A clear cell lies beyond the leaves on each side.
  cells_per_unit_ = Vec3(static_cast<float>(side - 3)) / (bounds.size() + Vec3(bounds.size().length() / 100));
  corner_ = bounds.min - Vec3(1) / cells_per_unit_;
  const Voxels areas = leaf_areas(leaves);
  const float cells_per_volume = cells_per_unit_.x * cells_per_unit_.y * cells_per_unit_.z;
  Voxels passed(side, side);
  for (const V3i& step : skyward_steps) {
    const float depth_per_area =
        shown_leaf_share * cells_per_volume * (Vec3(step) / cells_per_unit_).length();
    for (int z = side - 1; z >= 0; --z) {
      for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
          const V3i from = V3i(x, y, z) + step;
          const bool is_inside = std::min(from.x, from.y) >= 0 && std::max({from.x, from.y, from.z}) < side;
          const float arriving = is_inside ? passed(from.x, from.y, from.z) : 1;
          const float half_way = areas(x, y, z) > 0 ? std::exp(-depth_per_area * areas(x, y, z) / 2) : 1;
          open_(x, y, z) += arriving * half_way / skyward_steps.size();
          passed(x, y, z) = arriving * squared(half_way);
        }
      }
    }
  }
  Vec2 sums(0);
  for (std::size_t cell = 0; cell < areas.values().size(); ++cell)
    sums += Vec2(open_.values()[cell], 1) * (areas.values()[cell] * open_.values()[cell]);
  usual_ = sums.x / sums.y;
}

Voxels CrownLight::leaf_areas(std::span<const Quad> leaves) const {
  Voxels areas(open_.side(), open_.side());
  for (const Quad& leaf : leaves) {
    const Vec3 middle = std::accumulate(leaf.begin(), leaf.end(), Vec3(0)) / 4;
    const float area = (leaf[2] - leaf[0]).cross(leaf[3] - leaf[1]).length() / 2;
    for (const Vec3& corner : leaf) {
      const V3i cell(cell_of((middle + corner) / 2) + Vec3(0.5f));
      areas(cell.x, cell.y, cell.z) += area / 4;
    }
  }
  return areas;
}

}  // namespace scarp
