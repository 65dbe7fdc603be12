// A planar terrain in perspective, path-traced.
#pragma once

#include "scarp/render/camera.hpp"
#include "scarp/render/views/ground_shadow.hpp"
#include "scarp/render/views/landform.hpp"
#include "scarp/render/views/traced.hpp"

namespace scarp {

/// What a camera frames in a mountain view whose block, or whose terrain, fills `bounds`.
Subject mountain_subject(const Scene& scene, const Box& bounds);

class MountainView : public View {
 public:
  MountainView(const Scene& scene, Terrain terrain);

  Grid<Sample> measure(const Tile& tile, SampleRun run) const override;

  const Landform& landform() const { return landform_; }
  const Camera& camera() const { return camera_; }

 private:
  struct Sight;

  /// Whether no ray through the pixel can reach the terrain or its water.
  bool is_empty(Pixel pixel) const;
  Sample backdrop(const Vec2& place, const Ray& ray) const;
  Veil air_before(const Ray& ray, float distance, const Rgb& airlight) const;
  void trace(SamplePacket& packet, Sums<Landform>& sums) const;

  void add_beds(const Packet<Sight>& sights, SamplePacket& packet, Sums<Landform>& sums) const;

  Scene scene_;
  Landform landform_;
  Camera camera_;
  Vec2 picture_;
  std::optional<GroundShadow> shadow_;
  float metres_per_unit_;
};

}  // namespace scarp
