// Mist that lies along the valley floors.
#pragma once

#include "scarp/render/maths/solid_noise.hpp"
#include "scarp/render/media/volume.hpp"
#include "scarp/render/shapes/solid.hpp"

namespace scarp {

class Mist final : public Volume {
 public:
  struct Depth {
    float metres;
    float z;

    bool operator==(const Depth&) const = default;
  };

  /// `sun` is the direction toward it.
  Mist(const Solid& solid, std::optional<float> sea, Depth depth, const Vec3& sun);

  Box bounds() const override { return bounds_; }
  MediumSample medium_sample(const Ray& ray, float footprint) const override;
  Illumination illumination(const Ray& ray, float footprint) const override;
  float sunshine(const Vec3& point) const override;

 private:
  /// How far under its level top a point is, in depths.
  float immersion(const Vec3& point) const;
  float depth_to_sun(const Vec3& point) const;

  float depth_;
  float optical_depth_;  ///< Straight down through it.
  Vec3 sun_;
  float slant_;  ///< Of the sun's way through it.
  Vec2 mapped_;  ///< Half the extent of `floors_`.
  Grid<float> floors_;
  Box bounds_;
  const SolidNoise& noise_ = SolidNoise::shared();
};

}  // namespace scarp
