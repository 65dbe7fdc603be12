// A planar terrain with its sea and its colouring: what mountain views and flat maps both draw.
#pragma once

#include "scarp/render/scene.hpp"
#include "scarp/render/surface/natural.hpp"
#include "scarp/render/surface/tint.hpp"

namespace scarp {

class Land {
 public:
  Land(const Scene& scene, Terrain terrain);
  Land(const Land&) = delete;
  Land& operator=(const Land&) = delete;

  const Relief& relief() const { return relief_; }

  /// The water's z, if there is any.
  std::optional<float> sea() const { return sea_; }

  Material material(const Site& site) const;

  /// For ground that is seen only by the light it bounces.
  Rgb rough_albedo(float z, const Vec3& normal) const {
    return natural_ ? natural_->roughly(altitude(z), normal) : tint_.colour(altitude(z));
  }

  Rgb wall_albedo(const Vec3& position) const;

 private:
  Land(const Scene& scene, Terrain& terrain, const Placement& placement);

  float altitude(float z) const { return (z - shore_) * altitude_per_z_; }

  Relief relief_;
  Tint tint_;
  std::optional<NaturalCover> natural_;
  std::optional<float> sea_;
  float shore_ = 0;
  float altitude_per_z_ = 0;
  float line_width_;
  Rgb plain_wall_;
};

}  // namespace scarp
