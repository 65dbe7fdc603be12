#include "scarp/render/shapes/rimrock.hpp"

#include "scarp/render/maths/block_noise.hpp"
#include "scarp/render/maths/lattice_hash.hpp"
#include "scarp/render/maths/solid_noise.hpp"

namespace scarp {
namespace {

constexpr Span rimmed_beddings{0.6f, 0.9f};
constexpr Span gentlest_rims{0.15f, 0.32f};  // Slopes. Crags take over on the steepest.
constexpr Span gentlest_sills{0.5f, 0.75f};
constexpr Span steepest_rims{0.9f, 1.4f};

// In spacings.
constexpr float rim_stretch = 1.3f;  // The size of the noise that bares and hides a bed.
constexpr float rim_block = 0.41f;
constexpr Span rim_middles{0.3f, 0.7f};

// In massive rock and in bedded.
constexpr Span thickness_varieties{0.45f, 0.25f};
constexpr Span usual_barenesses{0.55f, 1};
constexpr Span extra_hidings{0.5f, 0};
constexpr Span rim_sheernesses{0.68f, 1};  // A face that dips would overhang on a crest.

constexpr float rim_notching = 0.25f;  // Of a block's size.
constexpr float rim_joint = 0.03f;
constexpr float undercut_crease = 1.2f;

}  // namespace

float add_rimrock(const ReliefRecipe& recipe, const HardBeds& beds, const Vec3& place, const Vec2& gradient,
                  float cell, ReliefOffset& relief) {
  const float slope = gradient.length();
  const float bedding = smoothstep(rimmed_beddings, recipe.rock.bedding);
  const float fitness = recipe.wholeness() *
                        std::max(bedding, beds.are_in_massive_rock ? smoothstep(gentlest_sills, slope) : 0) *
                        smoothstep(gentlest_rims, slope) * smoothstep(steepest_rims.reversed(), slope);
  if (fitness == 0) return 0;
  const Vec3 at = place + relief.shift;
  const SolidNoise::Value sway = SolidNoise::shared().at(at, rim_stretch * beds.spacing);
  const float level = at.dot(recipe.rock.across_beds) / beds.spacing + beds.sway * sway.slope.z;
  const float bed = std::floor(level);
  const LatticeHash dice(static_cast<int>(bed), 0, 2);
  const float middle = blend(rim_middles, dice[0]);
  const float half =
      blend(beds.halves, dice[1]) * saturated(0.8f + blend(thickness_varieties, bedding) * sway.slope.x);
  const float run = beds.spacing / slope;
  // Debris hides a bed in the gullies, and for stretches between them, which differ from the next bed's.
  const float stretch = static_cast<int>(bed) % 2 == 0 ? sway.level : -sway.level;
  const float bared =
      fitness * resolved(2 * half * run, cell) *
      saturated(blend(usual_barenesses, bedding) +
                (beds.hiding + blend(extra_hidings, bedding)) * (stretch - relief.lie.crease));
  if (bared == 0) return 0;
  // The slope across the bed is drawn up into a face, with a bench above it and a foot below.
  const float from = level - bed - middle;
  const float room = from > 0 ? 1 - middle : middle;
  const float nearness = saturated((room - std::abs(from)) / (room - half));
  const float lean = std::clamp(from, -half, half) * squared(nearness);
  const float block = rim_block * beds.spacing;
  const float notch = rim_notching * block * nearness * (lean + half) / (2 * half) *
                      block_noise({at.x / block, at.y / block, 5 * bed}, 0, rim_joint);
  relief.shift -= Vec3(gradient.x, gradient.y, 0) *
                  (bared * (beds.sheerness * blend(rim_sheernesses, bedding) * lean * run + notch) / slope);
  const float on_face = bared * smoothstep(1.35f * half, half, std::abs(from));
  relief.lie.stone = std::max(relief.lie.stone, smoothstep(0.2f, 0.6f, on_face));
  relief.lie.burial = blend(relief.lie.burial, -1.f, on_face);
  relief.lie.crease += undercut_crease * bared * smoothstep(0.7f * half, 0, std::abs(from + 0.8f * half));
  return on_face;
}

float loss_over_caprock(const ReliefRecipe& recipe, float height, float core) {
  constexpr Span capped_beddings{0.8f, 1};
  constexpr float spacing = 14;
  constexpr Span riser{0.85f, 1};  // In spacings, like the next.
  constexpr float lowering = 0.15f;
  constexpr float stripped = 0.9f;
  const float level = core / spacing - lowering;
  const float cap = spacing * (std::floor(level) + 1 + smoothstep(riser, level - std::floor(level)));
  return stripped * recipe.wholeness() * smoothstep(capped_beddings, recipe.rock.bedding) *
         std::max(height - cap, 0.f);
}

}  // namespace scarp
