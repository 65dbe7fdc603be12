// Where a planar terrain lies on a map. Each sample is the centre of its own square of the map, so a picture
// of the raster's size shows one sample a pixel.
#pragma once

#include "scarp/render/scene.hpp"
#include "scarp/render/shapes/footing.hpp"

namespace scarp {

class Plan {
 public:
  Plan(const Scene& scene, const Footing& footing)
      : picture_centre_(to_vec2(picture_size(scene)) / 2),
        half_extent_(footing.half_extent * to_vec2(footing.size) / (to_vec2(footing.size) - Vec2(1))) {
    const Vec2 fit = half_extent_ / picture_centre_;
    pitch_ = Vec2(std::max(fit.x, fit.y));
    // A picture has whole pixels, so its shape misses the terrain's by up to one. That is not left as a gap.
    const Vec2 spare = (picture_centre_ - half_extent_ / pitch_) * 2;
    if (std::max(spare.x, spare.y) < 1) pitch_ = fit;
    pitch_ /= static_cast<float>(scene.camera.zoom);
    if (scene.camera.aim && scene.camera.look_at)
      centre_ = Vec2(Imath::V2d((*scene.camera.look_at)[0], (*scene.camera.look_at)[1]));
  }

  /// A pixel's width in the world.
  float pitch() const { return pitch_.x; }

  /// The world's x and y at a place in the picture, and back.
  Vec2 ground_at(const Vec2& place) const { return centre_ + (place - picture_centre_) * pitch_ * flip; }
  Vec2 place_of(const Vec2& ground) const { return picture_centre_ + (ground - centre_) * flip / pitch_; }

  bool covers(const Vec2& ground, float margin = 0) const {
    return std::abs(ground.x) <= half_extent_.x + margin && std::abs(ground.y) <= half_extent_.y + margin;
  }

 private:
  static constexpr Vec2 flip{1, -1};  ///< Rows run south.

  Vec2 picture_centre_;
  Vec2 half_extent_;
  Vec2 centre_{0};
  Vec2 pitch_{0};
};

}  // namespace scarp
