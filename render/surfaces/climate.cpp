#include "scarp/core/parallel.hpp"
#include "scarp/gen/maths/blur.hpp"
#include "scarp/gen/maths/resample.hpp"
#include "scarp/render/maths/solid_noise.hpp"
#include "scarp/render/maths/sphere.hpp"
#include "scarp/render/surfaces/biomes.hpp"

namespace scarp {
namespace {

constexpr Size climate_raster{256, 128};

// Radians. Over the first two, the air's water changes by a factor of e.
constexpr float wetting_reach = 0.15f;
constexpr float drying_reach = 1.6f;
constexpr float journey_step = 0.03f;
constexpr float continent_size = 0.2f;
constexpr float season_shift = 0.13f;  // Of all the belts of wind, toward the summer's pole.
constexpr float meander = 0.05f;
constexpr float meander_size = 0.16f;

constexpr int journey_steps = 28;
constexpr float lost_to_climb = 1.3f;  // As a logarithm, from the shore to the summit.
constexpr float rain_on_slopes = 0.2f;
constexpr float monsoon = 0.9f;  // Its pull toward a continent in summer, beside the steady winds.

/// The bilinear value at a longitude and a latitude in radians.
float at_angles(const Grid<float>& raster, const Vec2& place) {
  return SphericalUv(Vec2(0.5f + place.x / (2 * pi), saturated(0.5f - place.y / pi))).on(raster);
}

class Winds {
 public:
  explicit Winds(const Grid<float>& altitudes)
      : altitudes_(resampled(altitudes, Domain::sphere, climate_raster)), land_(altitudes_) {
    for (float& share : land_.values()) share = share > 0 ? 1 : 0;
    land_ = blurred(land_, Domain::sphere, continent_size * climate_raster.height / pi);
  }

  /// In the summer of the north (1) or of the south (−1). `wander` moves the belts there.
  float rain(const Vec2& place, float season, float wander) const {
    // Where the air has been, from the last place back.
    std::array<float, journey_steps> crossed{};
    Vec2 at = place;
    for (float& altitude : crossed) {
      altitude = at_angles(altitudes_, at);
      const Vec2 way = wind(at, season, wander) * journey_step;
      at -= Vec2(way.x / std::max(std::cos(at.y), 0.2f), way.y);
    }
    float water = 0.55f;
    float level = 0;  // The air sinks only slowly behind a range, so small hills there wring out no more.
    float climb = 0;
    for (int step = journey_steps - 1; step >= 0; --step) {
      const float altitude = crossed[step];
      climb = step + 1 < journey_steps ? std::max(altitude - level, 0.f) : 0;
      level = std::max({altitude, level - journey_step, 0.f});
      water = altitude < 0 ? blend(1.f, water, std::exp(-journey_step / wetting_reach))
                           : water * std::exp(-journey_step / drying_reach - lost_to_climb * climb);
    }
    // Air sinks in the subtropics, most where an ocean's cold current runs by a west coast, and least on an
    // east one.
    const float latitude = std::abs(belt(place, season, wander));
    const float sinking = smoothstep(0.1f, 0.36f, latitude) * smoothstep(0.85f, 0.56f, latitude) *
                          std::clamp(0.62f + 1.1f * inland(place).x, 0.1f, 0.92f) *
                          blend(0.6f, 1.f, smoothstep(0.1f, 0.4f, at_angles(land_, place)));
    return water * (1 - sinking) * (1 + std::min(rain_on_slopes * climb / journey_step, 1.f));
  }

 private:
  /// Toward more land, and about 1/2 long on a straight coast.
  Vec2 inland(const Vec2& place) const {
    const auto rise = [&](const Vec2& step) {
      return at_angles(land_, place + step) - at_angles(land_, place - step);
    };
    return {rise({continent_size, 0}), rise({0, continent_size})};
  }

  /// The latitude that the winds keep to. It follows the sun further over land.
  float belt(const Vec2& place, float season, float wander) const {
    return place.y + wander - season * season_shift * (0.6f + at_angles(land_, place));
  }

  /// Trade winds blow west and toward the equator, and those of middle latitudes the other way.
  Vec2 wind(const Vec2& place, float season, float wander) const {
    const float latitude = belt(place, season, wander);
    const float westerly =
        2 * smoothstep(0.4f, 0.62f, std::abs(latitude)) * smoothstep(1.35f, 1.1f, std::abs(latitude)) - 1;
    const float summer = std::clamp(4 * season * place.y, -0.3f, 1.f);
    return (Vec2(1, std::clamp(3 * latitude, -0.45f, 0.45f)) * westerly + inland(place) * (monsoon * summer))
        .normalized();
  }

  Grid<float> altitudes_;
  Grid<float> land_;  ///< Its share of the ground around.
};

}  // namespace

Grid<float> rainfall(const Grid<float>& altitudes) {
  const Winds winds(altitudes);
  Grid<float> rain(climate_raster);
  parallel_for(rain.height(), [&](int row) {
    for (int column = 0; column < rain.width(); ++column) {
      const Vec2 share = (Vec2(Imath::V2i(column, row)) + Vec2(0.5f)) / to_vec2(rain.size());
      const Vec2 place(2 * pi * (share.x - 0.5f), pi * (0.5f - share.y));
      const Vec3 wander =
          SolidNoise::shared().at(direction_of({1. * column, 1. * row}, rain.size()), meander_size).slope *
          meander;
      rain(column, row) = (winds.rain(place, 1, wander.x) + winds.rain(place, -1, wander.y)) / 2;
    }
  });
  return blurred(rain, Domain::sphere, 0.9);
}

}  // namespace scarp
