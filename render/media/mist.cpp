#include "scarp/render/media/mist.hpp"

#include "scarp/core/parallel.hpp"

namespace scarp {
namespace {

constexpr int mist_map_side = 384;
constexpr float mapped_beyond = 4;     // In a landscape, the reach of the map in the terrain's own.
constexpr float valley_reach = 0.22f;  // Half the width of the widest valley.

// In depths.
constexpr float wisp_height = 0.3f;
constexpr float wisp_size = 1.3f;
constexpr float feather = 0.4f;  // It thins out this far above its depth.
constexpr float mist_headroom = feather + 2.5f * wisp_height;

constexpr float extinction = 1.4e-3f;  // Per metre, on average.
constexpr float greatest_optical_depth = 0.6f;

/// The least within `radius` along each row, written as columns.
Grid<float> least_and_turned(const Grid<float>& grid, int radius) {
  Grid<float> turned({grid.height(), grid.width()});
  parallel_for(grid.height(), [&](int y) {
    const std::span<const float> row = grid.row(y);
    for (int x = 0; x < grid.width(); ++x) {
      turned(y, x) = *std::min_element(row.begin() + std::max(x - radius, 0),
                                       row.begin() + std::min(x + radius + 1, grid.width()));
    }
  });
  return turned;
}

}  // namespace

Mist::Mist(const Solid& solid, std::optional<float> sea, Depth depth, const Vec3& sun)
    : depth_(depth.z),
      optical_depth_(std::min(extinction * depth.metres, greatest_optical_depth)),
      sun_(sun),
      slant_(1 / std::max(sun.z, 0.15f)),
      mapped_(solid.surround() ? Vec2(mapped_beyond) : solid.field().transform().half_extent),
      floors_({mist_map_side, mist_map_side}) {
  const float lowest = sea.value_or(solid.field().transform().lowest);
  parallel_for(mist_map_side, [&](int y) {
    for (int x = 0; x < mist_map_side; ++x) {
      const Vec2 place = (Vec2(Imath::V2i(x, y)) * (2.f / (mist_map_side - 1)) - Vec2(1)) * mapped_;
      // In this order, a hole's NaN gives way.
      floors_(x, y) = std::max(lowest, solid.ground_height(place.x, place.y));
    }
  });
  const int radius = static_cast<int>(valley_reach * mist_map_side / 2 / std::max(mapped_.x, mapped_.y));
  floors_ = blurred(least_and_turned(least_and_turned(floors_, radius), radius), radius);
  const Vec2 half = solid.surround() ? Vec2(solid.surround()->reach()) : mapped_;
  bounds_ = {{-half.x, -half.y, lowest - depth_},
             {half.x, half.y, std::ranges::max(floors_.values()) + depth_ * (1 + mist_headroom)}};
}

float Mist::immersion(const Vec3& point) const {
  const float floor = lookup(floors_, 0.5f + point.x / (2 * mapped_.x), 0.5f + point.y / (2 * mapped_.y));
  return 1 - (point.z - floor) / depth_;
}

Volume::MediumSample Mist::medium_sample(const Ray& ray, float footprint) const {
  constexpr float floor_slope = 0.2f;
  constexpr float step = 0.16f;  // Depths, upward.
  constexpr Span pixels{4, 12};  // It strides this far, but over no more than half the depth unless it must.
  const Vec3& point = ray.origin;
  const float pace = depth_ / (std::abs(ray.direction.z) + floor_slope);
  const float within = immersion(point);
  const float length = std::max(pace * std::max(step, -within - mist_headroom),
                                std::clamp(pace / 2, pixels.enter * footprint, pixels.leave * footprint));
  if (within < -mist_headroom) return {0, length};
  const float wisp = noise_.seen_at({point.x, point.y, 2.5f * point.z}, wisp_size * depth_, footprint).level;
  const float edge = std::min(bounds_.max.x - std::abs(point.x), bounds_.max.y - std::abs(point.y));
  return {2.2f * optical_depth_ / depth_ *
              squared(saturated((within + feather + wisp_height * wisp) / (1 + feather))) *
              smoothstep(0, bounds_.max.x / 8, edge),
          length};
}

float Mist::depth_to_sun(const Vec3& point) const {
  return optical_depth_ * squared(saturated(immersion(point))) * slant_;
}

Volume::Illumination Mist::illumination(const Ray& ray, float /*footprint*/) const {
  constexpr float diffuse = 0.11f;  // Its own light, and that of the sunlit ground under it.
  const float depth = depth_to_sun(ray.origin);
  return {std::exp(-depth) * droplets::scaled_phase(ray.direction.dot(sun_)) + diffuse / (1 + depth / 4),
          0.9f};
}

float Mist::sunshine(const Vec3& point) const {
  return point.z > bounds_.max.z ? 1 : droplets::diffused(depth_to_sun(point));
}

}  // namespace scarp
