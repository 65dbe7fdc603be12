#include "scarp/render/surfaces/surf.hpp"

#include "scarp/render/maths/solid_noise.hpp"
#include "scarp/render/surfaces/swell.hpp"

namespace scarp {
namespace {

constexpr float calmest_surf = 0.032f;  // A slope of waves.
constexpr float breaker_height = 85;    // Times their slope beyond that.
constexpr float breakers = 1.3f;        // Lines of them, from where waves break to the shore.
constexpr float swell_length = 55;      // Metres. Its own lines keep them from ringing every shoal.
constexpr float farthest_surf = 3;      // Times that depth.
constexpr float crest_sharpness = 1.4f;
constexpr float crest_froth = 1.15f;
constexpr float trail_froth = 0.42f;  // Enough for lace, but not for a solid sheet.
constexpr float set_size = 13.5f;
constexpr float lull_size = 20;
constexpr float lull_depth = 0.6f;
constexpr float burst_size = 3;
constexpr Span breaking_crests{1.7f, 2.8f};
constexpr float thickest_whitecap = 0.65f;
constexpr float lace_size = 1.1f;

/// From 1 at a wave's tall, sharp front, which is toward the shore, to 0 at the foot of its back.
float trail_at(float offshore, const Vec3& place, float set) {
  const float phase = breakers * offshore - swell_heading.dot({place.x, place.y}) / swell_length + 0.3f * set;
  return squared(1 - (phase - std::floor(phase)));
}

/// From 0 to about 1.
float froth_at(float offshore, const Vec3& place, float rise) {
  const SolidNoise& noise = SolidNoise::shared();
  const float set = noise.at(place, set_size).level;
  const float trail = trail_at(offshore, place, set);
  // Each breaks in short lengths, and here and there throws up spray.
  const float burst = noise.at(place, burst_size).level;
  // Waves come in sets, with lulls between.
  const float vigour = 1 + lull_depth * std::tanh(noise.at(place, lull_size).slope.z);
  if (rise == 0)
    return vigour * std::max(trail_froth * std::sqrt(trail * (1 - offshore)) * (1 + 0.2f * set),
                             smoothstep(0.22f, 0, offshore) * saturated(0.55f + 0.35f * burst));
  // It spills first at its lip.
  const float clear_face = 0.7f * smoothstep(0.55f, 1, offshore) * smoothstep(0.5f, 0.1f, rise);
  return saturated(vigour * std::pow(trail, crest_sharpness) * saturated(8 * offshore) *
                       (0.7f + 0.4f * burst) * (1 - clear_face) -
                   rise) *
         crest_froth;
}

/// The share that foam covers.
float lace_of(float froth, const Vec3& place, float rise) {
  if (froth == 0) return 0;
  // It gathers in veins, between patches where clear water wells up.
  const SolidNoise& noise = SolidNoise::shared();
  const float vein = 0.8f - std::abs(noise.at(place, lace_size).level) -
                     0.6f * std::abs(noise.at(place + zenith * rise, lace_size / 4).level);
  return smoothstep(-1.6f, 1.6f, vein + 3.8f * froth - 1.5f) * saturated(8 * froth);
}

}  // namespace

float tallest_breaker(const Water& water) {
  return breaker_height * std::max(water.waves() - calmest_surf, 0.f);
}

float foam_at(const Water& water, float depth, const Vec3& place, float rise) {
  const float offshore = depth / (breaking_depth * tallest_breaker(water));
  return offshore < 1 ? lace_of(froth_at(offshore, place, rise), place, rise) : 0;
}

float green_water_at(const Water& water, float depth, const Vec3& place, float rise) {
  constexpr Span shoaling{2.4f, 1};  // In the depths at which waves break.
  constexpr Span collapse{0.7f, 0.3f};
  constexpr float tallest_face = 0.8f;
  constexpr float opacity = 0.8f;
  constexpr float sharpness = 6;
  const float offshore = depth / (breaking_depth * tallest_breaker(water));
  const float height =
      tallest_face * smoothstep(shoaling, offshore) * smoothstep(collapse.reversed(), offshore);
  if (height <= rise) return 0;
  const float trail = trail_at(offshore, place, SolidNoise::shared().at(place, set_size).level);
  return opacity * saturated(sharpness * (height * trail - rise));
}

Rgb green_water_light(float rise) {
  // The sun shines through its thin crest.
  constexpr Rgb foot(0.018f, 0.078f, 0.084f);
  constexpr Rgb crest(0.054f, 0.234f, 0.252f);
  return blend(foot, crest, rise);
}

Backwash backwash_at(const Water& water, float depth, const Vec3& place) {
  constexpr float rip_size = 8;
  constexpr float least_reach = 0.1f;  // Of the depth at which waves break.
  constexpr float thickest_foam = 0.2f;
  constexpr float thickest_bubbles = 0.14f;
  const SolidNoise::Value rip = SolidNoise::shared().at(place, rip_size);
  const float reach = blend(least_reach, farthest_surf, smoothstep(-2.5f, 2, rip.level + rip.slope.x / 2));
  const float strength = smoothstep(reach, 0, depth / (breaking_depth * tallest_breaker(water)));
  return {lace_of(thickest_foam * squared(strength), place * 0.5f + rip.slope, 0),
          thickest_bubbles * strength};
}

bool may_meet_surf(const Water& water, float depth) {
  return depth < farthest_surf * breaking_depth * tallest_breaker(water);
}

Rgb foam_light(float rise) {
  // Spent foam is thin. A crest faces the light, and its foot is in its own shadow.
  constexpr float spent = 0.72f;
  constexpr Rgb foot(0.45f, 0.52f, 0.6f);
  constexpr Rgb crest(1.5f);
  constexpr float lit_rise = 0.4f;
  return rise == 0 ? Rgb(spent) : blend(foot, crest, saturated(rise / lit_rise));
}

Clots clotted(float cover, const Vec3& face, float footprint) {
  constexpr float clot_size = 0.3f;
  constexpr float shading = 0.2f;
  const Vec3 place = face * Vec3(0.5f, 1, 1);
  const SolidNoise::Value clot = SolidNoise::shared().seen_at(place, clot_size, footprint / 2);
  const SolidNoise::Value fleck = SolidNoise::shared().seen_at(place, clot_size / 3, footprint / 2);
  return {saturated(cover * (1 + (1 - cover) * (clot.level + fleck.level))),
          1 - shading * cover * std::tanh(clot.slope.y + fleck.slope.y)};
}

float splash_at(const Vec3& place, float rise) {
  const Vec3 foot(place.x, place.y, 0);
  return lace_of(saturated(0.22f + 0.45f * SolidNoise::shared().at(foot, burst_size).level - rise) * 1.8f,
                 place, rise);
}

float whitecap_at(float crest, const Vec3& place) {
  return lace_of(thickest_whitecap * smoothstep(breaking_crests, crest), place * 2, 0);
}

}  // namespace scarp
