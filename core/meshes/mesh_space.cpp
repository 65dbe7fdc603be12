#include "scarp/core/meshes/mesh_space.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "scarp/core/error.hpp"
#include "scarp/core/geo/spacing.hpp"

namespace scarp {

MeshSpace::MeshSpace(const Terrain& terrain, const MeshOptions& options)
    : heights_(terrain.heights),
      cell_(cell_or_nominal(terrain)),
      exaggeration_(options.exaggeration),
      corner_(options.corner) {
  using std::numbers::pi;
  if (terrain.domain != Domain::sphere) return;
  const double lowest = exaggeration_ * height_range(heights_).min;
  radius_ = cell_.east * heights_.width() / (2 * pi) - (terrain.cell_size ? 0 : lowest);
  if (radius_ + lowest <= 0)
    refuse("its lowest ground would pass through the planet's centre; exaggerate it less");
  for (int x = 0; x < heights_.width(); ++x) {
    const double longitude = 2 * pi * (x + 0.5) / heights_.width() - pi;
    meridians_.push_back({std::cos(longitude), std::sin(longitude)});
  }
  meridians_.push_back(meridians_.front());
  for (int y = 0; y < heights_.height(); ++y) {
    const double from_north = pi * (y + 0.5) / heights_.height();
    parallels_.push_back({std::sin(from_north), std::cos(from_north)});
  }
}

bool MeshSpace::has_height(MeshNode node) const { return !std::isnan(heights_.values()[sample_of(node)]); }

MeshPoint MeshSpace::point(MeshNode node) const {
  const double height = exaggeration_ * heights_.values()[sample_of(node)];
  if (!is_sphere())
    return {(corner_.x + node.x) * cell_.east, (corner_.y + heights_.height() - 1 - node.y) * cell_.north,
            height};
  const double ring = (radius_ + height) * parallels_[node.y].cos;
  return {ring * meridians_[node.x].cos, ring * meridians_[node.x].sin,
          (radius_ + height) * parallels_[node.y].sin};
}

std::vector<NodeTriangle> MeshSpace::polar_caps() const {
  std::vector<NodeTriangle> caps;
  const int south = heights_.height() - 1;
  for (int x = 1; is_sphere() && x + 1 < heights_.width(); ++x) {
    caps.push_back({{{0, 0}, {x, 0}, {x + 1, 0}}});
    caps.push_back({{{0, south}, {x + 1, south}, {x, south}}});
  }
  std::erase_if(caps, [&](const NodeTriangle& cap) {
    return !std::ranges::all_of(cap, [&](MeshNode node) { return has_height(node); });
  });
  return caps;
}

}  // namespace scarp
