// A planar terrain in perspective, path-traced.
#pragma once

#include "scarp/render/camera.hpp"
#include "scarp/render/views/ground_shadow.hpp"
#include "scarp/render/views/landform.hpp"
#include "scarp/render/views/view.hpp"

namespace scarp {

/// What a camera frames in a mountain view whose block, or whose terrain, fills `bounds`.
Subject mountain_subject(const Scene& scene, const Box& bounds);

class MountainView : public View {
 public:
  MountainView(const Scene& scene, Terrain terrain);

  Sample measure(Pixel pixel, SampleRun run) const override;

  const Landform& landform() const { return landform_; }
  const Camera& camera() const { return camera_; }

  /// Whether no ray through the pixel can reach the terrain or its water.
  bool is_empty(Pixel pixel, float margin) const;

  /// One sample through a place in the picture.
  Sample trace(const Vec2& place, Sampler& sampler) const;

 private:
  Sample backdrop(const Vec2& place, const Ray& ray) const;
  Sample water(const Ray& ray, Span span, Sampler& sampler) const;
  Rgb under_water(const Ray& ray, float length, float distance, const Rgb& glow, Sampler& sampler) const;

  Scene scene_;
  Landform landform_;
  Camera camera_;
  Vec2 picture_;
  std::optional<GroundShadow> shadow_;
  float metres_per_unit_;
};

}  // namespace scarp
