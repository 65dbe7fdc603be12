#include "scarp/render/surfaces/surf.hpp"

#include "scarp/render/maths/solid_noise.hpp"
#include "scarp/render/surfaces/swell.hpp"

namespace scarp {
namespace {

constexpr float calmest_surf = 0.032f;  // A slope of waves.
constexpr float breaker_height = 100;   // Times their slope beyond that.
constexpr float farthest_surf = 3;      // Times the depth at which waves break.
constexpr float burst_size = 3;
constexpr Span breaking_crests{1.7f, 2.8f};
constexpr float thickest_whitecap = 0.58f;
constexpr float lace_size = 0.75f;
constexpr float lace_opacity = 0.3f;

constexpr Rgb spent_light(0.66f);

float offshore_of(const Water& water, float depth) {
  return depth / (breaking_depth * tallest_breaker(water));
}

/// From 0 to 1. Each wave has its own height along its length, and breaks farther out where it is tall.
float broken_share(const Shoal& shoal, float offshore) {
  constexpr float lull_size = 24;
  constexpr float usual_limit = 0.85f;  // These three are in the depths at which the tallest waves break.
  constexpr float limit_variety = 0.45f;
  constexpr float spilling = 0.25f;
  const Vec3 place = shoal.place + zenith * (3 * lull_size * std::floor(shoal.phase));
  const float limit =
      std::min(usual_limit + limit_variety * SolidNoise::shared().at(place, lull_size).level, 1.f);
  return smoothstep(limit, limit - spilling, offshore);
}

/// The share that foam covers.
float lace_of(float froth, const Vec3& place, float rise) {
  if (froth == 0) return 0;
  // It gathers in veins, between patches where clear water wells up.
  const SolidNoise& noise = SolidNoise::shared();
  const float vein = 0.8f - std::abs(noise.at(place, lace_size).level) -
                     0.6f * std::abs(noise.at(place + zenith * rise, lace_size / 4).level);
  return smoothstep(-1.15f, 1.15f, vein + 3.8f * froth - 1.5f) *
         std::min({8 * froth, lace_opacity + froth, 1.f});
}

}  // namespace

float tallest_breaker(const Water& water) {
  return breaker_height * std::max(water.waves() - calmest_surf, 0.f);
}

float wavering(float phase, const Vec3& place) {
  constexpr float set_size = 17;
  constexpr float bend = 0.13f;
  return phase + bend * SolidNoise::shared().at(place, set_size).level;
}

float shoaling_tilt(const Water& water, const Shoal& shoal) {
  constexpr float steepest = 0.1f;
  const float offshore = offshore_of(water, shoal.depth);
  const float turn = 2 * pi * shoal.phase;
  return steepest * smoothstep(farthest_surf, 1.5f, offshore) * saturated(offshore) *
         (std::sin(turn) + std::sin(2 * turn) / 2);
}

Froth sheet_at(const Water& water, const Shoal& shoal) {
  constexpr float lifetime = 0.3f;           // In waves.
  constexpr float lifetime_variety = 0.45f;  // A logarithm.
  constexpr float fresh_froth = 0.7f;
  constexpr float old_froth = 0.12f;  // Enough for lace.
  constexpr float swash_depth = 0.12f;
  constexpr Rgb fresh_light(0.75f);
  const float offshore = offshore_of(water, shoal.depth);
  if (offshore >= 1) return {spent_light, 0};
  const SolidNoise::Value burst = SolidNoise::shared().at(shoal.place, burst_size);
  const float age =
      (shoal.phase - std::floor(shoal.phase)) / (lifetime * std::exp(lifetime_variety * burst.level));
  const float fresh = broken_share(shoal, offshore) * std::exp(-age);
  const float swash = smoothstep(swash_depth, 0, offshore) * saturated(0.55f + 0.35f * burst.slope.x);
  return {
      blend(spent_light, fresh_light, fresh),
      lace_of(std::max(fresh_froth * fresh + old_froth * std::sqrt(1 - offshore), swash), shoal.place, 0)};
}

Froth front_at(const Water& water, const Shoal& shoal, float rise) {
  constexpr Span shoaling{2, 0.9f};  // In the depths at which waves break.
  constexpr Span collapse{0, 0.7f};
  constexpr float usual_top = 0.65f;
  constexpr float heap_size = 0.6f;
  constexpr float burst_height = 0.25f;  // Logarithms.
  constexpr float heap_height = 0.12f;
  constexpr float face_opacity = 0.9f;
  constexpr Span top_softnesses{0.35f, 0.3f};  // Of green water, and of foam.
  constexpr float spray_opacity = 0.45f;
  constexpr float usual_spray = 0.3f;
  constexpr Span spray_reach{2.2f, 0.8f};  // In the wave's own heights.
  constexpr Rgb green_foot(0.013f, 0.055f, 0.059f);
  constexpr Rgb green_crest(0.032f, 0.14f, 0.15f);  // The sun shines through it.
  constexpr Rgb white_foot(0.23f, 0.29f, 0.34f);    // It is in its own shadow.
  constexpr Rgb white_crest(1.3f);
  const float offshore = offshore_of(water, shoal.depth);
  const float swell = smoothstep(shoaling, offshore) * std::sqrt(smoothstep(collapse, offshore));
  if (swell == 0) return {green_foot, 0};
  const SolidNoise& noise = SolidNoise::shared();
  const float broken = broken_share(shoal, offshore);
  const SolidNoise::Value burst = noise.at(shoal.place, 0.75f * burst_size);
  const SolidNoise::Value heap = noise.at(shoal.place + zenith * (rise * tallest_breaker(water)), heap_size);
  const float up =
      rise / (usual_top * swell * std::exp(burst_height * burst.level + broken * heap_height * heap.level));
  // It spills first at its lip, and the foam runs raggedly down its face.
  const float spilled = broken * (1.3f + (heap.slope.x + burst.slope.x) / 4);
  const float white = smoothstep(1.25f, 1.55f, up + spilled) * saturated(6 * broken);
  const float body = smoothstep(1, 1 - blend(top_softnesses, white), up) *
                     blend(face_opacity * swell * smoothstep(-0.2f, 0.5f, up), 1.f, white);
  const float spray = spray_opacity * white * saturated(usual_spray + burst.slope.y) *
                      smoothstep(spray_reach, up) * smoothstep(highest_spray, 1, rise);
  return {blend(blend(green_foot, green_crest, saturated(up)),
                blend(white_foot, white_crest, saturated(0.9f * up + heap.slope.z / 4)), white),
          std::max(body, spray)};
}

Backwash backwash_at(const Water& water, float depth, const Vec3& place) {
  constexpr float rip_size = 8;
  constexpr float least_reach = 0.1f;  // Of the depth at which waves break.
  constexpr float thickest_foam = 0.12f;
  constexpr float foamy_strength = 0.6f;
  constexpr float thickest_bubbles = 0.5f;
  const SolidNoise::Value rip = SolidNoise::shared().at(place, rip_size);
  const float reach = blend(least_reach, farthest_surf, smoothstep(-2.5f, 2, rip.level + rip.slope.x / 2));
  const float strength = smoothstep(reach, 0, offshore_of(water, depth));
  constexpr Rgb bubble_light(0.09f, 0.27f, 0.28f);
  return {{spent_light,
           lace_of(thickest_foam * smoothstep(foamy_strength, 1, strength), place * 0.5f + rip.slope, 0)},
          {bubble_light, thickest_bubbles * strength}};
}

bool may_meet_surf(const Water& water, float depth) {
  return depth < farthest_surf * breaking_depth * tallest_breaker(water);
}

Froth clotted(const Froth& froth, const Vec3& face, float footprint) {
  constexpr float clot_size = 0.3f;
  constexpr float shading = 0.3f;
  constexpr float tearing = 0.5f;
  constexpr Span white_reds{0.06f, 0.3f};
  const auto& [light, cover] = froth;
  const float whiteness = smoothstep(white_reds, light.x);
  if (whiteness * cover == 0) return froth;
  const Vec3 place = face * Vec3(0.5f, 1, 1);
  const SolidNoise::Value clot = SolidNoise::shared().seen_at(place, clot_size, footprint / 2);
  const SolidNoise::Value fleck = SolidNoise::shared().seen_at(place, clot_size / 3, footprint / 2);
  return {light * (1 - shading * whiteness * cover * std::tanh(clot.slope.y + fleck.slope.y)),
          saturated(cover * (1 + tearing * whiteness * (1 - cover) * (clot.level + fleck.level)))};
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
