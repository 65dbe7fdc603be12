#include "scarp/render/shapes/fine_relief.hpp"

#include "scarp/render/maths/block_noise.hpp"
#include "scarp/render/maths/solid_noise.hpp"
#include "scarp/render/maths/stripes.hpp"
#include "scarp/render/shapes/rimrock.hpp"

namespace scarp {
namespace {

// Lengths are in metres, and slopes are tangents.
constexpr float finest_gully = 9;
constexpr float gully_depth = 0.14f;    // Of its spacing.
constexpr float gully_decline = 0.82f;  // Of each octave's slope, beside the last's.
constexpr float patch = 2.2f;           // How many gullies run side by side before they fork or end.
constexpr float hillside_pull = 0.85f;  // How far the largest ignore the bumps on their way.
constexpr float gentlest_gullied = 0.15f;
constexpr float fully_gullied = 0.8f;

constexpr float steepest_gullied = 3.5f;  // By here, water falls clear of the face.
constexpr float tower_prominence = 0.9f;  // No water gathers on a tower.
constexpr float crest_gain = 1.8f;        // The raster has rounded each crest off.
constexpr float unstretched_slope = 1.6f;

// Scree, soil and snow fill the hollows up to a smooth surface, and rock stands out of that. These lengths
// are in gully spacings.
constexpr float usual_mantle = 0.02f;
constexpr float mantle_variety = 0.025f;
constexpr float mantle_loss = 0.35f;  // For the square of its slope beyond `holding_slope`.
constexpr float deepest_fill = 0.25f;
constexpr float deep_burial = 0.025f;
constexpr Span smothering_fills{0.03f, 0.14f};  // They hide the cliff bands of massive rock.
constexpr Span crag_burial{0.05f, -0.015f};     // From where rock has no relief to where it has it all.

constexpr float holding_slope = 0.55f;
constexpr Span scree_slopes{0.5f, 0.9f};
constexpr float soil_evenness = 0.55f;  // Beside scree's. It is draped over the terrain's own bumps.
constexpr float mantle_field = 110;
// The shares of the largest gullies that show through soil and through scree, and that of any crease.
constexpr float soil_swell = 0.95f;
constexpr float scree_swell = 0.45f;
constexpr float buried_crease = 0.5f;

// How far flutes and cliff bands ignore the bumps of a hillside.
constexpr float flute_smoothing = 0.6f;
constexpr float cliff_smoothing = 0.35f;
constexpr float rim_following = 0.4f;  // How far rimrock turns to face into gullies.
constexpr float hummock = 2.2f;
constexpr float hummock_height = 0.13f;

}  // namespace

float FineRelief::reach() const {
  return recipe_.strength * (2 * gully_depth * recipe_.gully_spacing + recipe_.largest_block());
}

float FineRelief::mantle_thickness(const Vec3& place, float slope) const {
  return recipe_.gully_spacing *
         (usual_mantle * (1 - recipe_.rock.bedding) +
          mantle_variety * SolidNoise::shared().at(place, mantle_field).level -
          mantle_loss * squared(std::max(slope / recipe_.slope_excess - holding_slope, 0.f)));
}

ReliefOffset FineRelief::at(const Vec3& place, const Slopes& slopes, float cell) const {
  const auto& [near, broad, hillside, smoothed] = slopes;
  const float scale = recipe_.gully_spacing;
  ReliefOffset relief;
  // A cell on a cliff is far taller than it is wide, and would draw what it cannot hold out into streaks.
  cell *= std::max(near.gradient.length() / unstretched_slope, 1.f);
  const Gullied gullied = add_gullies(place, cell, slopes, relief);

  // A thick mantle is worn from the rock, and so raises nothing.
  const float thickness = mantle_thickness(place, smoothed.slope);
  relief.shift.z -= recipe_.wholeness() * std::max(thickness, 0.f);
  // A level valley is left open for its river.
  const float fill =
      std::min(smoothed.rise, deepest_fill * scale * saturated(squared(smoothed.slope / holding_slope)));
  const float scree = smoothstep(scree_slopes, smoothed.slope / recipe_.slope_excess);
  const float top = recipe_.wholeness() * (fill * blend(soil_evenness, 1.f, scree) +
                                           gullied.swell * blend(soil_swell, scree_swell, scree)) +
                    std::min(thickness, 0.f);

  const auto sharpness = [](const Slope& slope) {
    return std::hypot(slope.gradient.length(), crest_gain * slope.crest);
  };
  add_crags(recipe_, place,
            {.near = {near.gradient + gullied.gradient - broad.gradient, sharpness(near)},
             .broad = {broad.gradient, sharpness(broad)},
             .hillside = blend(broad.gradient, hillside, flute_smoothing),
             .wall_slope = smoothed.slope,
             .bareness = smoothstep(crag_burial, (top - relief.shift.z) / scale)},
            cell, relief);

  const float depth = top + broad.gradient.dot({relief.shift.x, relief.shift.y}) - relief.shift.z;
  relief.lie.burial = recipe_.wholeness() * std::clamp(depth / (deep_burial * scale), -1.f, 1.f);
  if (depth > 0) {
    const float buried = saturated(2 * depth / (deep_burial * scale));
    relief.shift = blend(relief.shift + zenith * depth, zenith * top, buried);
    relief.lie.crease *= blend(1.f, buried_crease, buried);
    relief.lie.stone *= 1 - buried;
  }
  const float smothered =
      smoothstep(smothering_fills, fill / scale) * (1 - squared(squared(recipe_.rock.bedding)));
  const Face cliff{blend(broad.gradient, hillside, cliff_smoothing) * (1 - smothered),
                   std::max(sharpness(broad), sharpness(near))};
  const float on_cliff = add_cliff_bands(place, cliff, cell, relief);
  add_rimrock(recipe_, ledge_formers, place,
              blend(broad.gradient, gullied.gradient, rim_following) * (1 - on_cliff), cell, relief);
  if (const float shown = resolved(2 * hummock, cell); shown > 0)
    relief.shift.z += hummock_height * recipe_.strength * shown *
                      SolidNoise::shared().at(place + relief.shift, hummock).level;
  relief.shift *= std::min(reach() / (relief.shift.length() + 1e-9f), 1.f);
  return relief;
}

float FineRelief::add_cliff_bands(const Vec3& place, const Face& slope, float cell,
                                  ReliefOffset& relief) const {
  constexpr float wall_slope = 3;
  constexpr float wall_cragginess = 0.8f;
  constexpr float usual_sharpness = 1.15f;  // Beside the gradient.
  HardBeds beds = cliff_formers;
  beds.spacing = std::min(beds.spacing, recipe_.gully_spacing);
  // A crest is steeper than its gradient says, and would be left overhanging.
  beds.sheerness *= squared(saturated(usual_sharpness * slope.gradient.length() / (slope.sharpness + 1e-6f)));
  const float on_face = add_rimrock(recipe_, beds, place, slope.gradient, cell, relief);
  if (on_face == 0) return 0;
  const Face wall{slope.gradient.normalized() * wall_slope, wall_slope};
  const float stone = relief.lie.stone;
  add_crags(recipe_, place,
            {.near = wall,
             .broad = wall,
             .hillside = slope.gradient,
             .wall_slope = 0,
             .bareness = wall_cragginess * on_face},
            cell, relief);
  relief.lie.stone = stone;
  return on_face;
}

Vec3 FineRelief::scour(const Vec3& place, const Vec2& gradient, float cell) const {
  constexpr std::array sizes = {7.f, 2.7f, 1.f, 0.4f};
  constexpr float relief = 0.32f;  // Of a block's size.
  constexpr float joint_width = 0.02f;
  constexpr Span rocky_slopes{0.15f, 0.4f};
  const float rockiness = smoothstep(rocky_slopes, gradient.length());
  const Vec3 out = unit({-gradient.x, -gradient.y, 0.7f}) * (relief * recipe_.wholeness() * rockiness);
  Vec3 at = place;
  for (int octave = 0; const float size : sizes) {
    ++octave;
    if (rockiness * resolved(size, cell) == 0 || size > recipe_.largest_block()) continue;
    at += out * (size * resolved(size, cell) * block_noise(at / size, octave, joint_width));
  }
  return at - place;
}

// Each octave runs down the slope that the larger ones left, so gullies branch (Johansen's erosion filter).
FineRelief::Gullied FineRelief::add_gullies(const Vec3& place, float cell, const Slopes& slopes,
                                            ReliefOffset& relief) const {
  const auto& [near, broad, hillside, smoothed] = slopes;
  float swell = 0;
  Vec2 gradient = broad.gradient;
  float depth = gully_depth * recipe_.strength * recipe_.unevenness() *
                smoothstep(gentlest_gullied, fully_gullied, gradient.length() / recipe_.slope_excess);
  depth *= smoothstep(steepest_gullied, steepest_gullied / 2, gradient.length()) *
           smoothstep(tower_prominence, tower_prominence / 4, broad.prominence);
  float weight = 1;
  for (int octave = 0; depth > 0; ++octave) {
    const float spacing = recipe_.gully_spacing / static_cast<float>(1 << octave);
    if (spacing < finest_gully) break;
    const float shown = resolved(spacing, cell);
    if (shown == 0) break;
    const Vec2 fall =
        gradient + (hillside - broad.gradient) * (hillside_pull / static_cast<float>(octave + 1));
    const Vec2 across = Vec2(-fall.y, fall.x) / (fall.length() + 1e-9f);
    const Vec2 wave = stripes(Vec2(place.x, place.y) / (patch * spacing), across * patch, octave);
    const float rib = zigzag(wave.x);
    relief.shift.z += depth * spacing * shown * rib;
    if (octave < 3) swell += depth * spacing * shown * rib * (octave == 0 ? 1 : 0.6f);
    relief.lie.crease -= weight * shown * rib * depth / gully_depth;
    gradient -= across * (4 * depth * shown * std::clamp(2 * wave.y, -1.f, 1.f));
    // Smaller gullies score the faces, and spare the rib and the crease.
    const float face = 0.45f + 0.55f * saturated(1.6f * std::abs(wave.y));
    depth *= gully_decline * face / 0.85f;
    weight *= gully_decline;
  }
  return {gradient, swell};
}

}  // namespace scarp
