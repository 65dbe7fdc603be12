// Island falloff: lowers the ground with the square of its distance from the centre, and sets the sea
// level just above everything beyond the radius. The coast is still a contour of the fractal.
#include <algorithm>
#include <limits>

#include "scarp/core/parallel.hpp"
#include "scarp/gen/algorithm.hpp"
#include "scarp/gen/maths/sphere.hpp"

namespace scarp::filters {
namespace {

/// From the centre, where 1 is the middle of a plane's edges, or a quarter of the way round a sphere.
double distance_squared(Domain domain, Size size, int x, int y) {
  if (domain == Domain::sphere) return 1 - latitude_of(y, size.height).cos * longitude_of(x, size.width).cos;
  const double east = 2.0 * x / std::max(size.width - 1, 1) - 1;
  const double south = 2.0 * y / std::max(size.height - 1, 1) - 1;
  return east * east + south * south;
}

class Island final : public Filter {
 public:
  void declare(Parameters& p) override {
    p.add("radius", radius_, takes::number(0.05, 1), "All is sea beyond this share of the way to the edges.");
    p.add("strength", strength_, takes::number(0.01, 10),
          "How far the ground sinks at that radius, over its range of heights. More makes a rounder island.");
  }

  void apply(Terrain& terrain, const Request& request) const override {
    const Size size = request.size;
    const double span = height_range(terrain.heights).span();
    const double depth = strength_ * (span > 0 ? span : 1);
    std::vector<float> highest_beyond(size.height, std::numeric_limits<float>::lowest());
    parallel_for(size.height, [&](int y) {
      for (int x = 0; x < size.width; ++x) {
        const double squared = distance_squared(terrain.domain, size, x, y) / (radius_ * radius_);
        // Beyond the radius the sea bed levels off.
        const double fall = squared < 1 ? squared : 1 + (squared - 1) / (4 * squared - 3);
        float& height = terrain.heights(x, y);
        height -= static_cast<float>(depth * fall);
        if (squared >= 1) highest_beyond[y] = std::max(highest_beyond[y], height);
      }
    });
    const float sea = std::max(std::ranges::max(highest_beyond), height_range(terrain.heights).min);
    terrain.sea_level = sea;
    // Otherwise most of the range of heights would be under water.
    for (float& height : terrain.heights.values()) {
      if (height < sea) height = sea + (height - sea) / 4;
    }
  }

 private:
  double radius_ = 0.92;
  double strength_ = 0.8;
};

}  // namespace

FilterEntry island() { return {{"island", "Sinks the edges, and floods them."}, make<Island>}; }

}  // namespace scarp::filters
