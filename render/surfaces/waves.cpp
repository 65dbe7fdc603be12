#include "scarp/render/surfaces/waves.hpp"

#include "scarp/render/maths/noise_texture.hpp"
#include "scarp/render/maths/solid_noise.hpp"
#include "scarp/render/surfaces/surf.hpp"
#include "scarp/render/surfaces/swell.hpp"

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
constexpr float lee_slope_share = 0.35f;  // Wind still ruffles a bay.
constexpr Span roughening_exposures{0.2f, 0.85f};
constexpr float swell_steepness = 0.04f;
constexpr float chop_size = 0.15f;
constexpr float flat_share = 1.05f;  // Of the tilt, for the pattern that lies flat.
constexpr float lane_size = 13;
constexpr float paw_size = 4.5f;
// As logarithms of the slope.
constexpr float gust_strength = 0.21f;
constexpr float gust_edge = 0.95f;
// In deviations of the wind. Most of a sheltered water is left to mirror its shores.
constexpr float ruffling_wind = 0.65f;
constexpr float gust_sharpness = 2.5f;

constexpr float sheltered_slope = 0.04f;  // Such water has no swell.
constexpr float hidden_backs = 2;         // Seen low, the open sea shows only the faces of its small waves.
constexpr float open_faces = 0.42f;       // Their tilt there, where the swell has the rest.

/// However far off water is, the tallest few of a pixel's waves make it differ from the next.
float finest_faces(const Vec3& face, float bend, float footprint) {
  constexpr float size_in_pixels = 0.1f;
  float sum = 0;
  for (const auto [size, weight] : octaves_from<2>(footprint * size_in_pixels))
    sum += weight * SolidNoise::shared().at({0.8f * face.x, face.y, size * bend}, size).level;
  return sum;
}

/// The tilt of the waves that stand up before an onlooker.
float standing_faces(const Vec3& place, float swell, float footprint, const Onlooker& onlooker) {
  constexpr float face_length = 8;  // In its heights.
  constexpr float group_size = 5;   // In waves.
  constexpr float group_tilt = 0.42f;
  constexpr float finest_tilt = 1;
  constexpr float face_share = 1.35f;
  const SolidNoise& noise = SolidNoise::shared();
  const Vec3 face = onlooker.upright(place) / Vec3(face_length, 1, 1);
  const float height = swell_steepness * swell + chop_size / 5;
  // Waves come in groups, which show from farther off, with slack water between.
  const SolidNoise::Value group = noise.seen_at(face * Vec3(0.6f, 1, 1), group_size * height, footprint / 2);
  const SolidNoise::Value wave = noise.seen_at(face, height, footprint);
  const float finest = finest_tilt * std::sqrt(std::min(height / footprint, 1.f)) *
                       finest_faces(face, 4 * group.slope.z, footprint);
  return face_share * ((0.7f * wave.level + 0.6f * wave.slope.y + finest) * std::exp(0.4f * group.slope.x) +
                       group_tilt * group.level);
}

/// In deviations: gusts, lanes along the wind, and cat's paws. `length` is a pixel's, along the water.
float wind_at(const Vec3& place, float length) {
  const SolidNoise& noise = SolidNoise::shared();
  const Vec3 along = place * crest_shape;
  return noise.seen_at(along, gust_size, length / 2).level +
         0.7f * noise.seen_at(along * crest_shape, lane_size, length / 2).level +
         0.2f * noise.seen_at(place, paw_size, 0.7f * length).level +
         0.13f * noise.seen_at(place, paw_size / 3, 0.7f * length).level;
}

}  // namespace

Vec3 Onlooker::upright(const Vec3& place) const {
  const Vec3 way = place - eye;
  return {heading.cross({place.x, place.y}), way.z * std::log(Vec2(way.x, way.y).length()), 0};
}

Waves scaleless_waves(float slope, const Vec3& position, float footprint) {
  const NoiseTexture& grain = NoiseTexture::shared();
  const float resolved = smoothstep(ripples_lost, ripples_resolved, footprint);
  return {slope * (1 + gust_share * grain.at({position.x, position.y}, gust_frequency).height),
          grain.at({position.x * ripple_stretch, position.y}, ripple_frequency).slope *
              (ripple_share * slope * resolved)};
}

Waves true_waves(float open_slope, float exposure, const Vec3& place, float footprint,
                 const Onlooker& onlooker) {
  const SolidNoise& noise = SolidNoise::shared();
  const float swell = swell_size * std::clamp(squared(open_slope / open_sea_slope), 0.1f, 1.f);
  const float slope = open_slope * blend(lee_slope_share, 1.f, smoothstep(roughening_exposures, exposure));
  const float openness = smoothstep(sheltered_slope, open_sea_slope, slope);
  const Vec3 way = place - onlooker.eye;
  const float length = footprint * way.length() / std::max(std::abs(way.z), footprint);
  // On calm water a gust's edge is sharp, since ripples start only above some speed of wind.
  const float wind = wind_at(place, length);
  const float ruffled =
      slope * std::exp(wind * gust_strength + gust_edge * std::tanh(gust_sharpness * (wind - ruffling_wind)) *
                                                  smoothstep(open_sea_slope, 0, slope));
  const Vec3 along = place * crest_shape;
  const Vec3 tilt = 0.45f * noise.seen_at(along, swell, footprint).slope +
                    0.8f * noise.seen_at(along, swell / 5, footprint).slope +
                    noise.seen_at(along, chop_size, footprint).slope;
  const float lowness = smoothstep(0.6f, 0.15f, std::abs(way.z) / Vec2(way.x, way.y).length());
  const float faces = lowness > 0 ? lowness * standing_faces(place, swell, footprint, onlooker) : 0;
  const float away = blend(faces, open_faces * faces - lowness * hidden_backs, openness);
  Waves waves{ruffled * blend(0.45f, 0.85f, smoothstep(0, swell, footprint)),
              (Vec2(tilt.x, tilt.y) * flat_share + onlooker.heading * away) * (ripple_share * ruffled)};
  if (openness == 0) return waves;
  const Swell sea = swell_seen(place, way, openness * slope);
  waves.tilt -= sea.gradient;
  waves.whitecap = openness * whitecap_at(sea.crest + 0.25f * wind + 0.2f * faces, place);
  return waves;
}

}  // namespace scarp
