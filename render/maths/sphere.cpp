#include "scarp/render/maths/sphere.hpp"

namespace scarp {

Frame globe_frame(double latitude, double longitude) {
  const Vec3 up = direction_at(90 - longitude, latitude);
  const Vec3 east = direction_at(-longitude, 0);
  return {east, up.cross(east), up};
}

Vec3 direction_of(Point sample, Size raster) {
  return globe_frame(90 - (sample.y + 0.5) * 180 / raster.height, (sample.x + 0.5) * 360 / raster.width - 180)
      .z;
}

PixelSteps PixelSteps::on_ball(const Ray& ray, const Vec3& up, float footprint) {
  constexpr float least_cosine = 0.05f;  // At the limb a pixel would be endless.
  const Frame across = Frame::around(ray.direction);
  const auto on_ground = [&](const Vec3& aside) {
    return (aside - ray.direction * (aside.dot(up) / std::min(ray.direction.dot(up), -least_cosine))) *
           footprint;
  };
  return {on_ground(across.x), on_ground(across.y)};
}

LonLat lon_lat_of(const Vec3& direction) {
  const Imath::V2d share(SphericalUv(direction).share());
  return {360 * share.x - 180, 90 - 180 * share.y};
}

double angle_between(LonLat from, LonLat to) {
  constexpr double degree = std::numbers::pi / 180;
  const auto haversine = [](double degrees) { return std::pow(std::sin(degrees * degree / 2), 2); };
  return 2 * std::asin(std::sqrt(haversine(to.lat - from.lat) + std::cos(from.lat * degree) *
                                                                    std::cos(to.lat * degree) *
                                                                    haversine(to.lon - from.lon)));
}

}  // namespace scarp
