#include "scarp/render/surfaces/waves.hpp"

#include "scarp/render/maths/noise_texture.hpp"
#include "scarp/render/maths/sampler.hpp"
#include "scarp/render/maths/solid_noise.hpp"

namespace scarp {
namespace {

// With no scale, waves show as ripples between these widths of a pixel. Gusts make patches of rougher water.
constexpr float ripples_lost = 0.005f;
constexpr float ripples_resolved = 0.0005f;
constexpr float ripple_frequency = 5;
constexpr float ripple_stretch = 0.6f;
constexpr float ripple_share = 0.4f;
constexpr float gust_frequency = 0.23f;
constexpr float gust_share = 0.16f;

// In metres. Crests are longer than they are wide.
constexpr Vec3 crest_shape(0.45f, 1, 0);
constexpr float gust_size = 70;
constexpr float swell_size =
    4.5f;  // Where their slope is that of the open sea. Calmer water has shorter waves.
constexpr float open_sea_slope = 0.1f;
constexpr float swell_steepness = 0.04f;
constexpr float chop_size = 0.15f;
constexpr float flat_share = 0.7f;  // Of the tilt, for the pattern that lies flat.
constexpr float lane_size = 16;
constexpr float paw_size = 4.5f;
constexpr float roller_length = 45;
constexpr float gust_strength = 0.5f;  // As a logarithm.

// What the open sea has beyond sheltered water, beside the slope of its other waves.
constexpr float sheltered_slope = 0.04f;
constexpr float capillaries = 0.42f;
constexpr float roller_tilt = 1.8f;
constexpr float hidden_backs = 3.1f;  // Seen low, it shows only the faces of its waves.

constexpr float rapids_begin = 0.07f;  // Slopes.
constexpr float cascades_begin = 0.7f;
constexpr float current_waves = 0.07f;
constexpr float pool_size = 3;  // Metres.

/// Seen low, a wave shows its height and hides the water behind it, where a flat pattern would shrink to
/// lines. So this tilt is laid out by the integral of the dip along the ground, which is a height.
float standing_faces(const Vec3& place, float swell, float footprint, const Onlooker& onlooker) {
  constexpr float face_length = 5;          // In its heights.
  constexpr float group_size = 5;           // In waves.
  constexpr Span group_tilts{0.8f, 0.15f};  // On calm water, and on the open sea.
  constexpr float face_share = 1.35f;
  const Vec3 way = place - onlooker.eye;
  const float range = Vec2(way.x, way.y).length();
  const float lowness = smoothstep(0.6f, 0.15f, std::abs(way.z) / range);
  if (lowness == 0) return 0;
  const SolidNoise& noise = SolidNoise::shared();
  const Vec3 face(onlooker.heading.cross({place.x, place.y}) / face_length, way.z * std::log(range), 0);
  const float height = swell_steepness * swell + chop_size / 5;
  // Waves come in groups, which show from farther off, with slack water between.
  const SolidNoise::Value group = noise.seen_at(face * Vec3(0.6f, 1, 1), group_size * height, footprint / 2);
  const SolidNoise::Value wave = noise.seen_at(face, height, footprint);
  const float ripple = noise.seen_at(face * Vec3(0.9f, 1, 1), height / 3.5f, footprint * 0.7f).level;
  return face_share * lowness *
         ((0.7f * wave.level + 0.6f * wave.slope.y + ripple) * std::exp(0.4f * group.slope.x) +
          group.level * blend(group_tilts.enter, group_tilts.leave, swell / swell_size));
}

/// In deviations: gusts, lanes along the wind, and cat's paws. `length` is a pixel's, along the water.
float wind_at(const Vec3& place, float length) {
  const SolidNoise& noise = SolidNoise::shared();
  const Vec3 along = place * crest_shape;
  return noise.seen_at(along, gust_size, length / 2).level +
         0.55f * noise.seen_at(along * crest_shape, lane_size, length / 2).level +
         0.25f * noise.seen_at(place, paw_size, 0.7f * length).level +
         0.2f * noise.seen_at(place, paw_size / 3, 0.7f * length).level;
}

/// From −1 to 1. Long waves roll in from far away, in lines that bend and end.
float rollers_at(const Vec3& place, float length) {
  constexpr Vec3 course(0.6f, 0.8f, 0);
  const SolidNoise::Value set = SolidNoise::shared().at(place, roller_length / 2);
  const float turns = place.dot(course) / roller_length + set.level / 4;
  return smoothstep(roller_length / 2, roller_length / 6, length) * saturated(0.7f + 0.35f * set.slope.x) *
         on_circle(turns - std::floor(turns)).x;
}

}  // namespace

Waves scaleless_waves(float slope, const Vec3& position, float footprint) {
  const NoiseTexture& grain = NoiseTexture::shared();
  const float resolved = smoothstep(ripples_lost, ripples_resolved, footprint);
  return {slope * (1 + gust_share * grain.at({position.x, position.y}, gust_frequency).height),
          grain.at({position.x * ripple_stretch, position.y}, ripple_frequency).slope *
              (ripple_share * slope * resolved)};
}

Waves true_waves(float slope, const Vec3& place, float footprint, const Onlooker& onlooker) {
  const SolidNoise& noise = SolidNoise::shared();
  const float swell = swell_size * std::clamp(squared(slope / open_sea_slope), 0.1f, 1.f);
  const float openness = smoothstep(sheltered_slope, open_sea_slope, slope);
  const Vec3 way = place - onlooker.eye;
  const float length = footprint * way.length() / std::max(std::abs(way.z), footprint);
  // On calm water a gust's edge is sharp, since ripples start only above some speed of wind.
  const float wind = wind_at(place, length);
  slope *= std::exp(gust_strength * (wind / 2 + std::tanh(3 * wind) * smoothstep(open_sea_slope, 0, slope)));
  const Vec3 along = place * crest_shape;
  const Vec3 tilt = 0.45f * noise.seen_at(along, swell, footprint).slope +
                    0.8f * noise.seen_at(along, swell / 5, footprint).slope +
                    noise.seen_at(along, chop_size, footprint).slope;
  const float unseen = blend(0.45f, 1.f, smoothstep(0, swell, footprint)) + capillaries * openness;
  float faces = standing_faces(place, swell, footprint, onlooker);
  if (openness > 0)
    faces += openness * (roller_tilt * rollers_at(place, length) -
                         hidden_backs * smoothstep(length / 2, length / 6, footprint));
  return {slope * unseen,
          (Vec2(tilt.x, tilt.y) * flat_share + onlooker.heading * faces) * (ripple_share * slope)};
}

bool is_in_river(const Riverside& river, const Vec3& place) {
  constexpr float raggedness = 0.2f;  // Of its width.
  if (river.gap > river.width / 2) return false;
  return river.gap < raggedness * river.width * SolidNoise::shared().at(place, pool_size).level;
}

Current current_at(const Water& water, const Riverside& river, float fall, const Rgb& bed, const Vec3& place,
                   float footprint) {
  const SolidNoise::Value eddy = SolidNoise::shared().seen_at(place, pool_size, footprint);
  const float depth = std::sqrt(saturated(0.35f - 3 * river.gap / river.width + 0.15f * eddy.level));
  const float white =
      saturated(smoothstep(rapids_begin, cascades_begin, fall) * (0.22f + 0.35f * eddy.level));
  return {blend(blend(bed * 0.45f, water.colour(), 0.92f * depth), foam, white * depth),
          {current_waves, Vec2(eddy.slope.x, eddy.slope.y) * (current_waves / 2)}};
}

}  // namespace scarp
