// Cumulus and stratus as a ray meets them: a `HeapTile`, with finer billows added as they come into sight.
#pragma once

#include "scarp/render/maths/solid_noise.hpp"
#include "scarp/render/media/cloud_light.hpp"
#include "scarp/render/media/heap_tile.hpp"

namespace scarp {

class HeapedCloud final : public Volume {
 public:
  HeapedCloud(const CloudLayer& layer, const HeapShape& shape, const std::optional<Vec3>& sun,
              std::shared_ptr<const Volume> veil = nullptr);

  Box bounds() const override { return bounds_; }
  MediumSample medium_sample(const Ray& ray, float footprint) const override;
  Illumination illumination(const Ray& ray, float footprint) const override;
  float sunshine(const Vec3& point) const override;
  const Volume* veil() const override { return veil_.get(); }
  Canopy canopy() const override;

 private:
  CloudLight::Body body() const;

  /// How far inside the surface a point is, without the finer billows.
  float inside(const Vec3& point) const;

  /// Noise of about deviation 1, in fibres that an eddy has curled.
  float shreds_at(const Vec3& point, const Vec3& eddy, float footprint) const;

  /// The same, but alike for some way along a ray. Noise that it crossed would average to a blur, where real
  /// shreds are thin sheets that stay in focus. So they are drawn on upright planes, which no camera moves.
  float shreds_along(const Ray& ray, float footprint) const;

  struct Closeup {
    float density;  ///< From 0 to 1.
    float gap;      ///< It changes little within this.
  };
  /// It has shreds only where it is seen along some `sight`: they cast no shadow that would show.
  Closeup closeup(const Vec3& point, const std::optional<Vec3>& sight, float footprint) const;

  /// The optical depth above a point of the base. The lattice blurs a shadow's edge, and lacks the billows
  /// that make it ragged.
  float crisped(float depth, const Vec3& entry) const;

  CloudLayer layer_;
  HeapShape shape_;
  Box bounds_;
  Vec3 sun_;
  float thickness_;
  float extinction_;  ///< Scaled, as `droplets` says.
  float detail_;      ///< The size of the largest billows that the tile lacks.
  HeapTile tile_;
  std::optional<CloudLight> light_;
  std::shared_ptr<const Volume> veil_;
  const Billows& billows_ = Billows::shared();
  const SolidNoise& noise_ = SolidNoise::shared();
};

}  // namespace scarp
