// Directions on a planet. The x axis points to 0° N 0° E, y to 90° E, and z to the north pole.
#pragma once

#include "scarp/core/geo/frame.hpp"
#include "scarp/render/maths/vectors.hpp"

namespace scarp {

/// East, north and up at a place given in degrees.
Frame globe_frame(double latitude, double longitude);

/// The direction of a place on an equirectangular raster of this size.
Vec3 direction_of(Point sample, Size raster);

inline Vec3 direction_of(LonLat place) { return globe_frame(place.lat, place.lon).z; }
LonLat lon_lat_of(const Vec3& direction);

/// In radians, and precise for neighbouring places.
double angle_between(LonLat from, LonLat to);

/// A direction's place on an equirectangular raster of any size.
class SphericalUv {
 public:
  explicit SphericalUv(const Vec3& direction)
      : SphericalUv(0.5f + std::atan2(direction.y, direction.x) / (2 * pi),
                    std::atan2(std::sqrt(squared(direction.x) + squared(direction.y)), direction.z) / pi) {}

  /// The other way from `share`.
  explicit SphericalUv(const Vec2& share) : SphericalUv(share.x, share.y) {}

  /// Moved by angles of longitude and latitude, in radians.
  SphericalUv moved(float east, float north) const { return {across_ + east / (2 * pi), down_ - north / pi}; }

  /// From (0, 0) at the raster's north-west corner to (1, 1) at its south-east.
  Vec2 share() const { return {across_, down_}; }

  /// Bilinear, and continuous over the dateline and the poles.
  template <class Sample>
  Sample on(const Grid<Sample>& raster) const {
    const int width = raster.width();
    const int height = raster.height();
    const auto along_row = [&](int row) {
      // Past a pole, the rows come back on the opposite meridian.
      const bool is_past_pole = row < 0 || row >= height;
      if (is_past_pole) row = std::clamp(row < 0 ? -1 - row : 2 * height - 1 - row, 0, height - 1);
      const float turn = across_ + (is_past_pole ? 0.5f : 0);
      const float x = (turn - std::floor(turn)) * static_cast<float>(width) + 0.5f;
      const int right = static_cast<int>(x);
      return blend(raster(right == 0 ? width - 1 : right - 1, row), raster(right == width ? 0 : right, row),
                   x - static_cast<float>(right));
    };
    const float y = down_ * static_cast<float>(height) - 0.5f;
    const float above = std::floor(y);
    return blend(along_row(static_cast<int>(above)), along_row(static_cast<int>(above) + 1), y - above);
  }

 private:
  SphericalUv(float across, float down) : across_(across), down_(down) {}

  float across_;
  float down_;
};

/// How a direction changes from one pixel to the next, each way.
struct PixelSteps {
  Vec3 right{0};
  Vec3 down{0};

  /// The steps on a ball where a ray meets it at `up`, and a pixel is `footprint` wide.
  static PixelSteps on_ball(const Ray& ray, const Vec3& up, float footprint);
};

}  // namespace scarp
