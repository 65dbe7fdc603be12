// A planar terrain with its sea and its colouring: what mountain views and flat maps both draw.
#pragma once

#include <memory>
#include <optional>

#include "scarp/render/world/terrain_material.hpp"

namespace scarp {

/// The sea lies this far above its level, so that ground exactly at that level is wet and does not fight it.
inline constexpr float sea_film = 2e-5f;

class Land {
 public:
  /// `samples` is the terrain's size, which a wireframe's field does not keep.
  Land(std::shared_ptr<const HeightField> field, TerrainMaterial material, Size samples,
       float metres_per_unit);

  float metres_per_unit() const { return metres_per_unit_; }

  const HeightField& field() const { return *field_; }
  const TerrainMaterial& material() const { return material_; }

  /// The water's z, if there is any.
  std::optional<float> sea() const { return sea_; }

  /// The height of the sea's waves at a place, beside those of open water.
  float wave_exposure(const Vec3& place) const {
    return material_.exposure ? material_.exposure->at(place) : 1;
  }

  float wave_phase(const Vec2& source) const {
    return material_.exposure ? material_.exposure->phase(source) : 0;
  }

  /// The z of the lake that a point would be in, were it low enough; −∞ if there is none.
  float lake_at(float x, float y) const {
    if (!material_.waterways || !field_->spans({x, y, 0})) return -infinity;
    const float level = material_.waterways->lake_level(field_->share_at(x, y));
    return level > -infinity ? field_->transform().z(level) : level;
  }

  std::optional<Riverside> river_near(const Vec2& source) const {
    return material_.waterways ? material_.waterways->river_near(field_->share_at(source.x, source.y))
                               : std::nullopt;
  }

  Stand stand(const ShadingPoint& point) const {
    return material_.surface->stand(point, altitude(point.position.z));
  }

  Stoniness stoniness(const ShadingPoint& point) const {
    return material_.surface->stoniness(point, altitude(point.position.z));
  }

  /// The ground, or the water over it, at a column and row of the terrain. Its z is NaN over a hole.
  Vec3 surface_at(Point sample) const;
  /// The column and row at an x and y of the world.
  Point sample_at(const Vec2& ground) const;

  ShadingSample material(const ShadingPoint& point) const;

  /// What a map shows at a point: its ground, or the sea over it.
  ShadingSample from_above(const ShadingPoint& point) const;

  /// Sets the surface's `cover_shares`, which must be zeros, and after those the share of water.
  void cover_shares(const ShadingPoint& point, std::span<float> shares) const;

  /// For ground that is seen only by the light it bounces.
  Rgb rough_albedo(const Vec3& position, const Vec3& normal) const {
    const Rgb bare = material_.surface->from_afar(altitude(position.z), normal);
    return material_.drapes.empty() ? bare : draped(bare, position, 0);
  }

  Rgb wall_albedo(const Vec3& position) const;

 private:
  float altitude(float z) const { return (z - shore_) * altitude_per_z_; }
  float inland_water(const ShadingPoint& point) const;
  Vec2 drape_share(const Vec3& position) const;
  Rgb draped(const Rgb& ground, const Vec3& position, float footprint) const;

  std::shared_ptr<const HeightField> field_;
  TerrainMaterial material_;
  Size samples_;
  float metres_per_unit_;
  Vec2 shares_per_unit_;  ///< Of a drape, which reaches to the outer edges of the cells.
  std::optional<float> sea_;
  float shore_;
  float altitude_per_z_ = 0;
};

/// The z of a sea at `level`; empty where all the ground is above it.
std::optional<float> sea_height(const TerrainTransform& transform, std::optional<float> level);

}  // namespace scarp
