#include "scarp/render/surfaces/wave_exposure.hpp"

#include <numeric>

#include "scarp/core/parallel.hpp"
#include "scarp/gen/landforms/distance.hpp"
#include "scarp/render/maths/lookup.hpp"
#include "scarp/render/surfaces/swell.hpp"

namespace scarp {
namespace {

constexpr int exposure_side = 257;
constexpr int fan_bearings = 15;
constexpr float widest_bearing = 2.1f;  // Radians. Swell bends a long way round a headland.
constexpr float full_fetch = 1800;      // Metres, over which waves reach their full height.
constexpr float offing = 300;           // Metres past the edge, over which shelter is lost.
constexpr int shore_spread = 2;         // Samples.
constexpr float inland_weight = 0.01f;
constexpr float least_exposure = 0.1f;  // Of the smallest inlet.

/// From 0 to 1: how much of `reach` samples is open water, from a sample along a `step`.
float open_share(const Grid<float>& wet, const Vec2& from, const Vec2& step, float reach) {
  for (int taken = 1; static_cast<float>(taken) < reach; taken += 1 + taken / 8) {
    const Vec2 at = from + step * static_cast<float>(taken) + Vec2(0.5f);
    if (at.x < 0 || at.y < 0 || at.x >= static_cast<float>(wet.width()) ||
        at.y >= static_cast<float>(wet.height()))
      return 1;
    if (wet(static_cast<int>(at.x), static_cast<int>(at.y)) == 0) return static_cast<float>(taken) / reach;
  }
  return 1;
}

}  // namespace

WaveExposure::WaveExposure(std::shared_ptr<const HeightField> field, float sea, float metres_per_unit)
    : field_(std::move(field)), metres_per_unit_(metres_per_unit) {
  Grid<float> wet = field_->coarse_heights(exposure_side);
  for (float& height : wet.values()) height = height > sea ? 0 : 1;  // A hole is open too.
  const float cell =
      2 * field_->transform().half_extent.x * metres_per_unit / static_cast<float>(wet.width() - 1);
  shares_ = Grid<float>(wet.size());
  float weights = 0;
  for (int bearing = 0; bearing < fan_bearings; ++bearing) {
    const float turn = widest_bearing * (2 * static_cast<float>(bearing) / (fan_bearings - 1) - 1);
    const Vec2 way = swell_heading * std::cos(turn) + swell_side * std::sin(turn);
    const float weight = squared(1 + std::cos(turn));
    weights += weight;
    parallel_for(wet.height(), [&](int y) {
      for (int x = 0; x < wet.width(); ++x) {
        // Rows run south.
        if (wet(x, y) > 0)
          shares_(x, y) +=
              weight * open_share(wet, Vec2(Imath::V2i(x, y)), {-way.x, way.y}, full_fetch / cell);
      }
    });
  }
  // A mean of the water nearby spreads over the shore, and gives way inland to that of all the water.
  const auto total = [](const Grid<float>& grid) {
    return std::accumulate(grid.values().begin(), grid.values().end(), 0.);
  };
  const auto usual = static_cast<float>(total(shares_) / std::max(total(wet), 1.));
  shares_ = blurred(std::move(shares_), shore_spread);
  wet = blurred(std::move(wet), shore_spread);
  const Grid<float> distances = signed_distance(wet, Domain::plane, false);
  offings_ = distances.empty() ? Grid<float>(wet.size()) : blurred(distances, shore_spread);
  std::ranges::transform(
      shares_.values(), wet.values(), shares_.values().begin(), [&](float sum, float count) {
        const float open = (sum + inland_weight * usual) / (count + inland_weight) / weights;
        return std::max(std::sqrt(saturated(open)), least_exposure);
      });
}

float WaveExposure::at(const Vec3& place) const {
  const Vec2 share = field_->share_at(place.x, place.y);
  const Vec2& half = field_->transform().half_extent;
  const float beyond = std::max(std::abs(place.x) - half.x, std::abs(place.y) - half.y);
  return blend(lookup(shares_, share.x, share.y), 1.f, smoothstep(0, offing, beyond * metres_per_unit_));
}

float WaveExposure::phase(const Vec2& place) const {
  constexpr float wavelength = 75;  // Metres: that of a swell of 12 s, in 4 m of water.
  constexpr float obliquity = 0.3f;
  const Vec2 share = field_->share_at(place.x, place.y);
  return (lookup(offings_, share.x, share.y) - obliquity * swell_heading.dot(place)) * metres_per_unit_ /
         wavelength;
}

}  // namespace scarp
