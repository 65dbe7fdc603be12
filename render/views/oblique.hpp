// A planar terrain in perspective, path-traced.
#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "scarp/render/views/ground_shadow.hpp"
#include "scarp/render/views/view.hpp"

namespace scarp {

inline std::vector<std::string> oblique_camera_keys() {
  return {"view.base",   "camera.azimuth", "camera.elevation", "camera.position",    "camera.look_at",
          "camera.from", "camera.height",  "camera.fov",       "camera.orthographic"};
}

/// What a camera frames in a view whose block, or whose terrain, fills `bounds`.
FramingTarget oblique_framing(const ViewPlan& plan, const Box& bounds);

/// Keeps nearby ground from filling the view of a camera that orbits a landscape. `surface` gives a z.
void raise_over_foreground(Camera& camera, const CameraSettings& settings,
                           const std::function<float(const Vec2&)>& surface);

class ObliqueView : public View, private RayGenerator {
 public:
  ObliqueView(const ViewPlan& plan, const World& world);

  TileSampler tile_sampler(const Tile& tile) const override;
  std::optional<PicturePoint> locate(Point sample) const override;
  std::optional<PicturePoint> locate_point(const Vec3& point) const override;
  std::optional<Point> sample_at(const Vec2& place) const override;
  const Camera* camera() const override { return &camera_; }

  const TracedPlane& plane() const { return *plane_; }

 private:
  Ray ray(const Vec2& place) const override { return camera_.ray(place); }
  void rays(const SamplePacket& packet, Packet<Ray>& rays) const override {
    for (int lane = 0; lane < packet.count; ++lane) rays[lane] = camera_.ray(packet.lanes[lane].place);
  }
  RayCone cone() const override { return camera_.cone(); }
  bool is_clear(Pixel pixel) const override;
  Sample backdrop(const Vec2& place, const Ray& ray) const override;
  PrimaryRay primary_ray(const Vec2& place) const override;
  bool is_behind_cloud(const Ray& sight, float distance) const;

  std::shared_ptr<const TracedPlane> plane_;
  Camera camera_;
  PathSampling sampling_;
  Vec2 picture_;
  std::optional<GroundShadow> shadow_;
  bool stands_in_air_;
  bool shows_sky_;
  bool shows_sun_;
};

}  // namespace scarp
