#include "scarp/render/world/land.hpp"

namespace scarp {
namespace {

constexpr float least_cosine = 0.3f;  // On a cliff, contours would otherwise merge into a smear.

}  // namespace

std::optional<float> sea_height(const Footing& footing, std::optional<float> level) {
  if (!level || *level < std::min<double>(footing.range.min, footing.height_at(footing.lowest))) {
    return std::nullopt;
  }
  return std::min(footing.z(*level), footing.highest + 1) + sea_film;
}

Land::Land(std::shared_ptr<const HeightField> field, Coat coat, Size samples, float metres_per_unit)
    : field_(std::move(field)),
      coat_(std::move(coat)),
      samples_(samples),
      metres_per_unit_(metres_per_unit),
      shares_per_unit_((to_vec2(samples) - Vec2(1)) / (to_vec2(samples) * field_->footing().half_extent * 2)),
      sea_(sea_height(field_->footing(), coat_.levels.sea)),
      shore_(field_->footing().z(coat_.levels.land().min)) {
  const Footing& footing = field_->footing();
  if (footing.z_per_height > 0) altitude_per_z_ = 1 / std::max(footing.top - shore_, 1e-20f);
}

Vec3 Land::surface_at(Point sample) const {
  const Vec2 half = field_->footing().half_extent;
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
  return coat_.draped(ground, share, footprint * shares_per_unit_.x);
}

Material Land::material(const Site& site) const {
  const float height = altitude(site.position.z);
  Material material = coat_.surface->near(site, height);
  if (coat_.drape) material.albedo = draped(material.albedo, site.position, site.footprint);
  if (coat_.contours.interval() == 0) return material;
  const float slope =
      std::sqrt(squared(site.normal.x) + squared(site.normal.y)) / std::max(site.normal.z, least_cosine);
  material.albedo = coat_.contours.over(material.albedo, height, slope * site.footprint * altitude_per_z_);
  return material;
}

float Land::inland_water(const Site& site) const {
  return coat_.inland_water(field_->share_at(site.source.x, site.source.y),
                            field_->footing().height_at(site.position.z),
                            site.footprint / (2 * field_->footing().half_extent.x));
}

Material Land::from_above(const Site& site) const {
  if (!sea_ || site.position.z > *sea_) {
    Material ground = material(site);
    const float wet = inland_water(site);
    if (wet == 0) return ground;
    return {blend(ground.albedo, coat_.inland_albedo(), wet), unit(blend(ground.normal, zenith, wet))};
  }
  const Footing& footing = field_->footing();
  const double depth = footing.height_at(*sea_) - footing.height_at(site.position.z);
  return {coat_.sea_from_above(depth, drape_share(site.position), site.footprint * shares_per_unit_.x),
          coat_.shows_sea_floor ? unit(blend(zenith, site.normal, sea_floor_tilt)) : zenith};
}

Rgb Land::cover_at(const Site& site) const {
  if ((sea_ && site.position.z <= *sea_) || inland_water(site) > 0.5f) return linear(rgb(0x2b6cb0));
  return coat_.surface->kind_of_cover(site, altitude(site.position.z));
}

Rgb Land::wall_albedo(const Vec3& position) const {
  const float surface = field_->height_at(position.x, position.y);
  return coat_.surface->cut_face(position, std::isnan(surface) ? 1 : surface - position.z);
}

}  // namespace scarp
