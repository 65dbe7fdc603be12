// High ice cloud, drawn out by the wind into streaks.
#pragma once

#include "scarp/render/maths/grain.hpp"
#include "scarp/render/maths/solid_noise.hpp"
#include "scarp/render/media/cloud_layer.hpp"

namespace scarp {

class Cirrus final : public Vapour {
 public:
  Cirrus(const CloudLayer& layer, const Vec3& sun);

  Box bounds() const override { return layer_.bounds(); }
  Parcel parcel(const Ray& ray, float footprint) const override;
  Exposure exposure(const Vec3& point, float footprint) const override;
  float sunshine(const Vec3& point) const override;
  Canopy canopy() const override;

 private:
  float weather(const Vec3& point, float footprint) const;
  /// Optical, through the whole layer.
  float depth(const Vec3& point, float footprint) const;

  CloudLayer layer_;
  Vec3 sun_;
  Vec2 wind_;
  Vec3 shift_;
  float level_ = 0;  ///< Of the weather, at the cloud's edge.
  const SolidNoise& noise_ = SolidNoise::shared();
};

}  // namespace scarp
