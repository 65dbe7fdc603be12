#include "scarp/render/world/land.hpp"

namespace scarp {

std::optional<float> sea_height(const TerrainTransform& transform, std::optional<float> level) {
  if (!level || *level < std::min<double>(transform.range.min, transform.height_at(transform.lowest))) {
    return std::nullopt;
  }
  return std::min(transform.z(*level), transform.highest + 1) + sea_film;
}

Land::Land(std::shared_ptr<const HeightField> field, TerrainMaterial material, Size samples,
           float metres_per_unit)
    : field_(std::move(field)),
      material_(std::move(material)),
      samples_(samples),
      metres_per_unit_(metres_per_unit),
      shares_per_unit_((to_vec2(samples) - Vec2(1)) /
                       (to_vec2(samples) * field_->transform().half_extent * 2)),
      sea_(sea_height(field_->transform(), material_.levels.sea)),
      shore_(field_->transform().z(material_.levels.land().min)) {
  const TerrainTransform& transform = field_->transform();
  if (transform.z_per_height > 0) altitude_per_z_ = 1 / std::max(transform.top - shore_, 1e-20f);
}

Vec3 Land::surface_at(Point sample) const {
  const Vec2 half = field_->transform().half_extent;
  const auto x = static_cast<float>(half.x * (2 * sample.x / (samples_.width - 1) - 1));
  const auto y = static_cast<float>(half.y * (1 - 2 * sample.y / (samples_.height - 1)));
  // In this order, a hole stays NaN.
  return {x, y, std::max({field_->facet_height(x, y), sea_.value_or(-infinity), lake_at(x, y)})};
}

Point Land::sample_at(const Vec2& ground) const {
  const Vec2 share = field_->share_at(ground.x, ground.y);
  return {share.x * (samples_.width - 1.0), share.y * (samples_.height - 1.0)};
}

Vec2 Land::drape_share(const Vec3& position) const {
  return Vec2(0.5f) + Vec2(position.x, -position.y) * shares_per_unit_;
}

Rgb Land::draped(const Rgb& ground, const Vec3& position, float footprint) const {
  const Vec2 share = drape_share(position);
  // Scenery beyond the edge is not data, and gets none.
  if (std::min(share.x, share.y) < 0 || std::max(share.x, share.y) > 1) return ground;
  return material_.draped(ground, share, footprint * shares_per_unit_.x);
}

ShadingSample Land::material(const ShadingPoint& point) const {
  ShadingSample material = material_.surface->near(point, altitude(point.position.z));
  if (!material_.drapes.empty()) material.albedo = draped(material.albedo, point.position, point.footprint);
  return material;
}

float Land::inland_water(const ShadingPoint& point) const {
  return material_.inland_water(field_->share_at(point.source.x, point.source.y),
                                field_->transform().height_at(point.position.z),
                                point.footprint / (2 * field_->transform().half_extent.x));
}

ShadingSample Land::from_above(const ShadingPoint& point) const {
  if (!sea_ || point.position.z > *sea_) {
    ShadingSample ground = material(point);
    const float wet = inland_water(point);
    if (wet == 0) return ground;
    return {blend(ground.albedo, material_.inland_albedo(), wet), unit(blend(ground.normal, zenith, wet))};
  }
  const TerrainTransform& transform = field_->transform();
  const double depth = transform.height_at(*sea_) - transform.height_at(point.position.z);
  return {material_.sea_from_above(depth, drape_share(point.position), point.footprint * shares_per_unit_.x),
          material_.shows_sea_floor ? unit(blend(zenith, point.normal, sea_floor_tilt)) : zenith};
}

void Land::cover_shares(const ShadingPoint& point, std::span<float> shares) const {
  const float wet = sea_ && point.position.z <= *sea_ ? 1 : inland_water(point);
  material_.surface->cover_shares(point, altitude(point.position.z), shares);
  for (float& share : shares) share *= 1 - wet;
  shares.back() = wet;
}

Rgb Land::wall_albedo(const Vec3& position) const {
  const float surface = field_->height_at(position.x, position.y);
  return material_.surface->cut_face(position, std::isnan(surface) ? 1 : surface - position.z);
}

}  // namespace scarp
