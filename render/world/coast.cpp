#include "scarp/render/world/coast.hpp"

#include "scarp/render/maths/solid_noise.hpp"
#include "scarp/render/surfaces/surf.hpp"

namespace scarp {
namespace {

// In these two, heights are metres above the sea.

/// Breakers cut headlands back to a low cliff. The shore may not move, so the land behind it rises.
float bluff_rise(float breaker, const Vec3& place, float height) {
  constexpr Span face{0.7f, 5};  // The heights that become its foot and its brow.
  constexpr float hinterland = 60;
  constexpr float tallest_bluff = 14;
  constexpr float breakers_tall = 4.3f;
  constexpr float headland_size = 22;
  if (height <= face.enter || height >= hinterland || breaker == 0) return 0;
  return std::min(breakers_tall * breaker, tallest_bluff) *
         smoothstep(-0.6f, 1.2f, SolidNoise::shared().at(place, headland_size).level) *
         smoothstep(face, height) * smoothstep(hinterland, face.leave, height);
}

/// At some metres `inside` a delta's shore.
float delta_height(float inside) {
  constexpr float plain_height = 3.2f;
  constexpr float shore_slope = 0.045f;
  constexpr float shoal_width = 50;
  constexpr float front_slope = 0.3f;
  return std::min(
      {plain_height, shore_slope * inside, front_slope * (inside + shoal_width) - shore_slope * shoal_width});
}

}  // namespace

float shelved(const Land& land, const Vec3& ground, float wholeness) {
  constexpr Span platform_depths{14, 55};  // Metres, where it ends in calm water.
  // The share of its depth that it has lost, with no surf and with the most.
  constexpr Span platform_cuts{0.56f, 0.72f};
  constexpr float full_surf = 3;  // Metres.
  constexpr float most_widening = 1.8f;
  constexpr float reef_size = 30;
  if (!(ground.z < land.sea())) return ground.z;
  const float metres = land.metres_per_unit();
  const float depth = *land.sea() - ground.z;
  const float surf = saturated(tallest_breaker(land.material().water) / full_surf);
  const float reef =
      surf > 0 ? SolidNoise::shared().at(Vec3(ground.x, ground.y, 0) * metres, reef_size).level : 0;
  const float offshore = depth * metres / (1 + most_widening * surf * smoothstep(-2.2f, 1.5f, reef));
  const float cut = blend(platform_cuts, surf) * smoothstep(platform_depths.reversed(), offshore);
  return ground.z + depth * cut * wholeness;
}

float coastal_height(const Land& land, const Vec3& ground, const ReliefRecipe& recipe) {
  if (!land.sea()) return ground.z;
  const float metres = land.metres_per_unit();
  const float rise = bluff_rise(tallest_breaker(land.material().water) * land.wave_exposure(ground),
                                ground * metres, (ground.z - *land.sea()) * metres);
  // A terrain of a few metres has no room for more.
  const float z = shelved(land, ground, recipe.wholeness()) +
                  std::min(rise, recipe.largest_block()) * std::min(recipe.strength, 1.f) / metres;
  const Waterways* waterways = land.material().waterways.get();
  if (!waterways) return z;
  const float inside = waterways->inside_delta(land.field().share_at(ground.x, ground.y));
  return std::max(z, *land.sea() + delta_height(inside) / metres);
}

}  // namespace scarp
