// A spherical terrain with its sea, ice and colouring: what globes and world maps both draw.
// The x axis points to 0° N 0° E, y to 90° E, and z to the north pole.
#pragma once

#include "scarp/render/light/water.hpp"
#include "scarp/render/lookup.hpp"
#include "scarp/render/scene.hpp"
#include "scarp/render/surface/tint.hpp"

namespace scarp {

/// East, north and up at a place given in degrees.
Frame globe_frame(double latitude, double longitude);

/// A direction's place on an equirectangular raster of any size.
class Spot {
 public:
  explicit Spot(const Vec3& direction)
      : Spot(0.5f + std::atan2(direction.y, direction.x) / (2 * pi),
             std::atan2(std::sqrt(squared(direction.x) + squared(direction.y)), direction.z) / pi) {}

  /// Moved by angles of longitude and latitude, in radians.
  Spot moved(float east, float north) const { return {across_ + east / (2 * pi), down_ - north / pi}; }

  /// Bilinear, and continuous over the dateline and the poles.
  float on(const Grid<float>& raster) const;

 private:
  Spot(float across, float down) : across_(across), down_(down) {}

  float across_;
  float down_;
};

/// How a direction changes from one pixel to the next, each way.
struct PixelSteps {
  Vec3 right;
  Vec3 down;
};

/// The relief of a globe in radii, from its lowest point to its highest.
double planet_relief(const Terrain& terrain, const ViewSettings& view);

class Planet {
 public:
  struct Ground {
    Rgb albedo;
    Vec3 normal;
    bool is_water;
  };

  Planet(const Scene& scene, Terrain terrain);

  /// Of the land or the sea, whichever is higher. The sea, or else the lowest land, is at 1.
  float radius(const Vec3& direction) const;
  float highest_radius() const;

  /// The angle between neighbouring samples.
  float spacing() const { return pi / static_cast<float>(heights_.height()); }

  /// Empty over a hole.
  std::optional<Ground> ground(const Vec3& direction, const PixelSteps& steps) const;

  /// The share of a pixel that the graticule covers.
  float graticule(const Vec3& direction, const PixelSteps& steps) const;

 private:
  float altitude(const Spot& spot) const {
    return static_cast<float>((spot.on(heights_) - static_cast<double>(land_.min)) * altitude_per_height_);
  }

  HeightRange range_;
  HeightRange land_;
  std::optional<float> sea_level_;
  double altitude_per_height_ = 0;
  float summit_ = 0;  ///< Above radius 1.
  Grid<float> ice_;
  Grid<float> heights_;
  Tint tint_;
  Water water_;
  Style style_;
  float graticule_step_;  ///< Radians.
  float line_width_;
};

}  // namespace scarp
