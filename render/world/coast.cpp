#include "scarp/render/world/coast.hpp"

#include "scarp/render/maths/solid_noise.hpp"
#include "scarp/render/surfaces/surf.hpp"

namespace scarp {
namespace {

// In these two, heights are metres above the sea.

/// Breakers cut headlands back to a low cliff. The shore may not move, so the land behind it rises.
float bluff_rise(const Water& water, const Vec3& place, float height) {
  constexpr Span face{0.7f, 5};  // The heights that become its foot and its brow.
  constexpr float hinterland = 60;
  constexpr float tallest_bluff = 14;
  constexpr float breakers_tall = 4.3f;
  constexpr float headland_size = 22;
  if (height <= face.enter || height >= hinterland || tallest_breaker(water) == 0) return 0;
  return std::min(breakers_tall * tallest_breaker(water), tallest_bluff) *
         smoothstep(-0.6f, 1.2f, SolidNoise::shared().at(place, headland_size).level) *
         smoothstep(face.enter, face.leave, height) * smoothstep(hinterland, face.leave, height);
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

float shelved(const Land& land, float z, float detail) {
  constexpr Span platform_depths{14, 42};  // Metres, where it ends.
  constexpr float platform_cut = 0.8f;     // The share of its depth that it has lost.
  if (!(z < land.sea())) return z;
  const float depth = *land.sea() - z;
  const float cut =
      platform_cut * smoothstep(platform_depths.leave, platform_depths.enter, depth * land.metres_per_unit());
  return z + depth * cut * std::min(detail, 1.f);
}

float coastal_height(const Land& land, const Vec3& ground, const ReliefRecipe& recipe) {
  if (!land.sea()) return ground.z;
  const float metres = land.metres_per_unit();
  const float rise = bluff_rise(land.material().water, ground * metres, (ground.z - *land.sea()) * metres);
  // A terrain of a few metres has no room for more.
  const float z = shelved(land, ground.z, recipe.strength) +
                  std::min(rise, recipe.largest_block()) * std::min(recipe.strength, 1.f) / metres;
  const Waterways* waterways = land.material().waterways.get();
  if (!waterways) return z;
  const float inside = waterways->inside_delta(land.field().share_at(ground.x, ground.y));
  return std::max(z, *land.sea() + delta_height(inside) / metres);
}

}  // namespace scarp
