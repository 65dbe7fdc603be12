// A spherical terrain with its sea, ice and colouring: what globes and world maps both draw.
#pragma once

#include <memory>
#include <optional>

#include "scarp/render/shapes/planet_detail.hpp"
#include "scarp/render/world/terrain_material.hpp"

namespace scarp {

class Planet {
 public:
  struct Ground {
    Rgb albedo;
    Vec3 normal;
    bool is_water;
  };

  struct Relief {
    float summit;                                ///< The greatest height there is.
    float shading = 1;                           ///< How much steeper its slopes are shaded than they are.
    std::shared_ptr<const PlanetDetail> detail;  ///< Null for none.
  };

  /// `ice` is the field of `polar_ice`, or null.
  Planet(DisplacedSphere sphere, TerrainMaterial material, std::shared_ptr<const Grid<float>> ice,
         Relief relief);

  const DisplacedSphere& sphere() const { return sphere_; }
  const TerrainMaterial& material() const { return material_; }
  float highest_radius() const { return highest_radius_; }

  /// Empty over a hole.
  std::optional<Ground> ground(const Vec3& direction, const PixelSteps& steps) const;

 private:
  /// Shares of a pixel.
  struct Inland {
    float water = 0;
    float silt = 0;  ///< Of a muddy river.
    float floodplain = 0;
    float salt = 0;
  };
  /// `depth` is as an altitude.
  Rgb shelf_water(const Vec3& direction, const Vec2& share, float depth, float footprint, float width) const;
  Inland wandering_water(const Vec3& direction, float footprint, float width) const;

  DisplacedSphere sphere_;
  TerrainMaterial material_;
  std::shared_ptr<const Grid<float>> ice_;
  Relief relief_;
  float highest_radius_;
  HeightRange land_;
  double altitude_per_height_;
};

}  // namespace scarp
