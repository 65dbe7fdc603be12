#include "scarp/render/world/position.hpp"

#include <cmath>

#include "scarp/render/shapes/footing.hpp"

namespace scarp {

std::array<double, 3> world_position(const Scene& scene, const Terrain& terrain, Point sample) {
  const Footing footing(terrain, height_range(terrain.heights), scene.view);
  const Vec2 place = footing.position(sample);
  const float z = footing.z_at(terrain.heights, sample);
  return {place.x, place.y, std::isnan(z) ? 0 : z};
}

}  // namespace scarp
