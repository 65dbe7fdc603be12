// A planar terrain in perspective, path-traced.
#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "scarp/render/integrator/integrator.hpp"
#include "scarp/render/views/ground_shadow.hpp"
#include "scarp/render/views/view.hpp"

namespace scarp {

/// What a camera frames in a mountain view whose block, or whose terrain, fills `bounds`.
Subject mountain_subject(const Scene& scene, const Box& bounds);

/// Keeps nearby ground from filling the view of a camera that orbits a landscape. `surface` gives a z.
void raise_over_foreground(Camera& camera, const CameraSettings& settings,
                           const std::function<float(const Vec2&)>& surface);

class MountainView : public View, private Lens {
 public:
  MountainView(const Scene& scene, const World& world);

  Gauge gauge(const Tile& tile) const override;
  std::optional<Located> locate(Point sample) const override;
  std::optional<Point> sample_at(const Vec2& place) const override;
  const Camera* camera() const override { return &camera_; }

  const Landform& landform() const { return *landform_; }

 private:
  Ray ray(const Vec2& place) const override { return camera_.ray(place); }
  Beam beam() const override { return camera_.beam(); }
  bool is_clear(Pixel pixel) const override;
  Sample backdrop(const Vec2& place, const Ray& ray) const override;
  Gaze gaze(const Vec2& place) const override;

  std::shared_ptr<const Landform> landform_;
  Camera camera_;
  Sampling sampling_;
  Vec2 picture_;
  std::optional<GroundShadow> shadow_;
  bool stands_in_air_;
  bool shows_sky_;
  bool shows_sun_;
};

}  // namespace scarp
