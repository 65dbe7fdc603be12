// A coarse model of a land, from which a tiny depth picture can be taken in well under a millisecond.
#pragma once

#include "scarp/render/maths/camera.hpp"
#include "scarp/render/maths/squeeze.hpp"
#include "scarp/render/world/land.hpp"

namespace scarp {

/// What a pixel of a depth picture shows.
struct DepthPixel {
  float distance = infinity;  ///< Infinite for the sky.
  Vec3 point{0};
  bool is_water = false;
  bool is_scenery = false;  ///< Beyond the terrain's edge.
};

class CoarseLand {
 public:
  /// Everything below `deck`, the top of a sheet of cloud, is taken for water.
  CoarseLand(const Land& land, Base base, std::optional<float> deck);

  const Vec2& half_extent() const { return half_extent_; }
  float shore() const { return shore_; }
  float summit() const { return summit_; }

  /// The z of the ground, or of the water over it.
  float surface(const Vec2& place) const {
    return lookup(surface_, squeeze::share_of(place.x), squeeze::share_of(place.y));
  }

  /// The greatest slope from a point to the ground along a level heading.
  float skyline(const Vec3& from, const Vec2& heading) const;

  /// How squarely the sun meets the ground at a point: a cosine, and 0 in shadow.
  float sunlit(const Vec3& point, const Vec3& sun) const;

  /// `picture` is the size that the camera was made for.
  Grid<DepthPixel> depth_picture(const Camera& camera, Size picture) const;

 private:
  Vec2 half_extent_;
  float shore_;
  float summit_;
  Grid<float> surface_;
  Grid<float> wetness_;
};

}  // namespace scarp
