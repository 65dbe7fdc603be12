#include "scarp/render/surface/land.hpp"

#include "scarp/render/render.hpp"

namespace scarp {

Land::Land(const Scene& scene, Terrain terrain) : Land(scene, terrain, Placement(terrain, scene.view)) {}

Land::Land(const Scene& scene, Terrain& terrain, const Placement& placement)
    : relief_(std::move(terrain.heights), placement),
      tint_(scene.surface, land_range(placement.range, terrain.sea_level)),
      line_width_(line_width(picture_size(scene))),
      plain_wall_(static_cast<float>(scene.surface.albedo)) {
  if (terrain.sea_level && *terrain.sea_level >= placement.range.min) {
    // A hair above its level, so that ground exactly at sea level is under water and does not fight it.
    sea_ = std::min(placement.z(*terrain.sea_level), placement.top + 1) + 2e-5f;
  }
  shore_ = placement.z(land_range(placement.range, terrain.sea_level).min);
  if (placement.z_per_height > 0) altitude_per_z_ = 1 / std::max(placement.top - shore_, 1e-20f);
  if (scene.surface.style == Style::natural) natural_.emplace(relief_, scene.surface, sea_.has_value());
}

Material Land::material(const Site& site) const {
  const float height = altitude(site.position.z);
  Material material = natural_ ? natural_->at(site, height) : Material{tint_.colour(height), site.normal};
  const float slope =
      std::sqrt(squared(site.normal.x) + squared(site.normal.y)) / std::max(site.normal.z, 0.3f);
  material.albedo =
      tint_.contoured(material.albedo, height, slope * site.footprint * line_width_ * altitude_per_z_);
  return material;
}

Rgb Land::wall_albedo(const Vec3& position) const {
  if (!natural_) return plain_wall_;
  const float surface = relief_.height_at(position.x, position.y);
  return natural_->bedrock(position, std::isnan(surface) ? 1 : surface - position.z);
}

}  // namespace scarp
