#include "scarp/render/media/cloud_shell.hpp"

#include "scarp/core/parallel.hpp"
#include "scarp/render/maths/sampler.hpp"

namespace scarp {
namespace {

constexpr int storm_count = 16;
constexpr int most_rows = 1600;

// Radians.
constexpr float system_size = 0.05f;
constexpr float band_size = 0.011f;
constexpr float streak_size = 0.003f;
constexpr float eddy = 0.013f;
constexpr float largest_heap = 0.011f;
constexpr float smallest_heap = 2e-5f;

constexpr float heap_ratio = 4.3f;
constexpr float heap_decline = 0.66f;
constexpr float clear_margin = 1.4f;  // Deviations outside the edge, beyond which no heap shows.
constexpr float zonal_stretch = 1.5f;
constexpr float edge_depth = 3.39f;  // The optical depth that reflects a quarter.
constexpr float top_slope = 0.2f;
constexpr float heap_roughness = 0.2f;  // A power of size.

struct Storm {
  Vec3 eye;
  float reach;  ///< Radians.
  float twist;  ///< At its eye.
};

/// They keep to the middle latitudes, and turn opposite ways in the two hemispheres.
std::vector<Storm> storms_of(std::uint64_t seed) {
  std::vector<Storm> storms;
  for (int index = 0; index < storm_count; ++index) {
    const auto die = [&](int which) { return static_cast<float>(uniform(hash(seed, index, which))); };
    const float hemisphere = index % 2 == 0 ? 1 : -1;
    const float latitude = blend(22.f, 62.f, std::sqrt(die(0)));
    storms.push_back(
        {direction_at(360 * (static_cast<float>(index) + 1.4f * die(1)) / storm_count, hemisphere * latitude),
         latitude / 330 * blend(0.6f, 1.2f, die(2)), -hemisphere * blend(2.f, 5.f, die(3))});
  }
  return storms;
}

float weather_at(Vec3 direction, const std::vector<Storm>& storms, const Vec3& shift) {
  const SolidNoise& noise = SolidNoise::shared();
  const float poleward = std::abs(direction.z);
  // Air rises at the equator and along the storm tracks, and sinks between.
  float level = 0.35f * smoothstep(0.16f, 0.02f, poleward) -
                0.25f * smoothstep(0.65f, 0.4f, poleward) * smoothstep(0.1f, 0.28f, poleward);
  for (const Storm& storm : storms) {
    const float distance = (direction - storm.eye).length2() / squared(storm.reach);
    if (distance > 16) continue;
    const float angle = storm.twist * squared(1 - distance / 16) / (1 + 2.2f * distance);
    const Vec3 axial = storm.eye * direction.dot(storm.eye);
    direction = axial + (direction - axial) * std::cos(angle) + storm.eye.cross(direction) * std::sin(angle);
    level += 0.45f * std::exp(-distance);
  }
  Vec3 place = Vec3(direction.x, direction.y, zonal_stretch * direction.z) + shift;
  const SolidNoise::Value system = noise.at(place, system_size);
  place += system.slope * eddy;
  const SolidNoise::Value band = noise.at(place, band_size);
  return level + 0.72f * system.level + 0.52f * band.level +
         0.27f * noise.at(place + band.slope * (eddy / 8), streak_size).level;
}

}  // namespace

CloudShell::CloudShell(const CloudSettings& settings, float footprint)
    : shape_(cloud_entry(settings.kind).shell),
      radius_(1 + std::max(static_cast<float>(settings.base.value_or(shape_.height)), 0.f) /
                      Atmosphere::earth_radius),
      footprint_(footprint) {
  const int rows = static_cast<int>(std::clamp(pi / footprint, 64.f, 1.f * most_rows));
  // Close up, the raster is too coarse to hold even the largest.
  baked_heap_ = rows < most_rows ? largest_heap / 2 : 2 * largest_heap;
  const std::vector<Storm> storms = storms_of(settings.seed);
  const Vec3 shift = Vec3(1, 2, 3) * static_cast<float>(uniform(hash(settings.seed)));
  weather_ = Grid<float>({2 * rows, rows});
  parallel_for(rows, [&](int row) {
    for (int column = 0; column < 2 * rows; ++column) {
      const Vec3 direction = direction_of({1. * column, 1. * row}, weather_.size());
      weather_(column, row) =
          weather_at(direction, storms, shift) + heaps(direction, {baked_heap_, infinity});
    }
  });
  constexpr int points = 20000;
  std::vector<float> values(points);
  for (int index = 0; index < points; ++index) {
    const Vec3 direction = evenly_spread(index, points);
    values[index] = SphericalUv(direction).on(weather_) + heaps(direction, {footprint_, baked_heap_});
  }
  level_ = covering_level(std::move(values), static_cast<float>(settings.coverage), 1);
}

float CloudShell::inside(const Vec3& direction) const {
  const float broad = SphericalUv(direction).on(weather_) - level_;
  return broad < -clear_margin ? broad : broad + heaps(direction, {footprint_, baked_heap_});
}

float CloudShell::heaps(const Vec3& direction, Span sizes) const {
  if (sizes.leave / 2 <= sizes.enter) return 0;
  // Heaps stand apart in some air, and merge into sheets in other.
  float height =
      shape_.heaps * std::clamp(0.55f + 0.35f * noise_.at(direction, system_size / 2).level, 0.25f, 1.f);
  float sum = 0;
  float size = largest_heap;
  Vec3 place = direction + noise_.at(direction, largest_heap / 2).slope * (largest_heap / 14);
  while (size > std::max(sizes.enter, smallest_heap)) {
    if (size < sizes.leave)
      sum += height * smoothstep(footprint_, 2 * footprint_, size) * billows_.at(place / size);
    place = {place.y, place.z, place.x};
    height *= heap_decline;
    size /= heap_ratio;
  }
  return sum;
}

float CloudShell::opacity(const Vec3& direction) const {
  constexpr float fringe = 1.15f;  // Deviations outside the edge, over which a segment thins to nothing.
  const float within = inside(direction);
  const float depth = within < 0 ? edge_depth * squared(squared(std::max(1 + within / fringe, 0.f)))
                                 : edge_depth + shape_.depth * within * (0.8f + within);
  return 1 - droplets::diffused(depth);
}

float CloudShell::lit(const Vec3& direction, const Vec3& sun) const {
  constexpr float wrap = 0.04f;  // Its sides are lit a little past the terminator.
  const float cosine = direction.dot(sun);
  // Its tops are rough at every scale, so they are shaded by their rise over a few pixels.
  const float step = std::max(3 * footprint_, smallest_heap);
  const auto top = [&](const Vec3& at) { return std::max(inside(at), 0.f); };
  const float rise = (top(unit(direction + (sun - direction * cosine) * step)) - top(direction)) *
                     std::pow(largest_heap / step, heap_roughness);
  return saturated(blend(cosine, 1.f, wrap) - top_slope * std::tanh(rise) * smoothstep(-0.1f, 0.3f, cosine));
}

}  // namespace scarp
