#include "scarp/render/surfaces/waves.hpp"

#include "scarp/render/maths/lattice_hash.hpp"
#include "scarp/render/maths/noise_texture.hpp"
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
constexpr float chop_size = 0.15f;
constexpr float lane_size = 16;
constexpr float gust_strength = 0.5f;  // As a logarithm.

constexpr float grazing = 14;  // Far water is seen so low that a pixel is this much longer than wide.

constexpr float calmest_surf = 0.032f;  // A slope of waves.
constexpr float breaking_depth = 130;   // Metres, times their slope beyond that.
constexpr float breakers = 2.6f;        // Lines of them, from there to the shore.
constexpr float lace_size = 1.1f;
constexpr float bubble_size = 0.01f;

constexpr float rapids_begin = 0.07f;  // Slopes.
constexpr float cascades_begin = 0.7f;
constexpr float current_waves = 0.07f;
constexpr float pool_size = 3;  // Metres.

}  // namespace

Waves scaleless_waves(float slope, const Vec3& position, float footprint) {
  const NoiseTexture& grain = NoiseTexture::shared();
  const float resolved = smoothstep(ripples_lost, ripples_resolved, footprint);
  return {slope * (1 + gust_share * grain.at({position.x, position.y}, gust_frequency).height),
          grain.at({position.x * ripple_stretch, position.y}, ripple_frequency).slope *
              (ripple_share * slope * resolved)};
}

Waves true_waves(float slope, const Vec3& place, float footprint) {
  const SolidNoise& noise = SolidNoise::shared();
  const Vec3 along = place * crest_shape;
  const float swell = swell_size * std::clamp(squared(slope / open_sea_slope), 0.1f, 1.f);
  // On calm water a gust's edge is sharp, since ripples start only above some speed of wind.
  const float wind = noise.seen_at(along, gust_size, grazing * footprint / 3).level +
                     noise.seen_at(along * crest_shape, lane_size, grazing * footprint / 3).level / 2;
  slope *= std::exp(gust_strength * (wind / 2 + std::tanh(3 * wind) * smoothstep(open_sea_slope, 0, slope)));
  const Vec3 tilt =
      noise.seen_at(along, swell, footprint).slope + noise.seen_at(along, chop_size, footprint).slope;
  const float unseen = blend(0.45f, 1.f, smoothstep(0, swell, footprint));
  return {slope * unseen, Vec2(tilt.x, tilt.y) * (ripple_share * slope)};
}

bool is_surf(const Water& water, float depth, const Vec3& place) {
  const float offshore = depth / (breaking_depth * (water.waves() - calmest_surf));
  if (water.waves() <= calmest_surf || !(offshore < 1)) return false;
  const SolidNoise& noise = SolidNoise::shared();
  const float set = noise.at(place, 3 * swell_size).level;
  const float phase = breakers * offshore + 0.3f * set;
  // A breaker has a sharp front toward the shore, and trails foam behind it.
  const float trail = squared(1 - (phase - std::floor(phase)));
  const float froth = std::max(trail * (1 - offshore), 0.8f * smoothstep(0.12f, 0, offshore));
  // It gathers in veins, between patches where clear water wells up.
  const float vein = 0.8f - std::abs(noise.at(place, lace_size).level) -
                     0.6f * std::abs(noise.at(place, lace_size / 4).level);
  const float whiteness = smoothstep(-1.6f, 1.6f, vein + 0.4f * set + 3.8f * froth - 1.5f);
  const Imath::V3i bubble(place / bubble_size);
  return LatticeHash(bubble.x, bubble.y, 0)[0] < whiteness * saturated(8 * froth);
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
