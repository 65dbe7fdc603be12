#include "scarp/render/shapes/rimrock.hpp"

#include "scarp/render/maths/block_noise.hpp"
#include "scarp/render/maths/lattice_hash.hpp"
#include "scarp/render/maths/solid_noise.hpp"

namespace scarp {
namespace {

constexpr Span rimmed_beddings{0.6f, 0.9f};
constexpr Span gentlest_rims{0.15f, 0.32f};  // Slopes. Crags take over on the steepest.
constexpr Span steepest_rims{0.9f, 1.4f};

// Metres.
constexpr float rim_spacing = 17;
constexpr float rim_sway = 1.2f;
constexpr float rim_stretch = 22;  // The size of the noise that bares and hides a bed.
constexpr float rim_block = 7;

// In spacings.
constexpr Span rim_middles{0.3f, 0.7f};
constexpr Span rim_halves{0.07f, 0.2f};  // Half a bed's thickness.

constexpr float rim_overhang = 1.2f;   // At 1, its face would be plumb.
constexpr float rim_notching = 0.25f;  // Of a block's size.
constexpr float rim_joint = 0.03f;
constexpr float rim_hiding = 0.8f;
constexpr float undercut_crease = 1.2f;

}  // namespace

void add_rimrock(const ReliefRecipe& recipe, const Vec3& place, const Vec2& gradient, float cell,
                 ReliefOffset& relief) {
  const float slope = gradient.length();
  const float fitness = recipe.wholeness() *
                        smoothstep(rimmed_beddings.enter, rimmed_beddings.leave, recipe.rock.bedding) *
                        smoothstep(gentlest_rims.enter, gentlest_rims.leave, slope) *
                        smoothstep(steepest_rims.leave, steepest_rims.enter, slope);
  if (fitness == 0) return;
  const Vec3 at = place + relief.shift;
  const SolidNoise::Value sway = SolidNoise::shared().at(at, rim_stretch);
  const float level = (at.dot(recipe.rock.across_beds) + rim_sway * sway.slope.z) / rim_spacing;
  const float bed = std::floor(level);
  const LatticeHash dice(static_cast<int>(bed), 0, 2);
  const float middle = blend(rim_middles.enter, rim_middles.leave, dice[0]);
  const float half =
      blend(rim_halves.enter, rim_halves.leave, dice[1]) * saturated(0.8f + 0.25f * sway.slope.x);
  const float run = rim_spacing / slope;
  // Debris hides a bed in the gullies, and for stretches between them, which differ from the next bed's.
  const float stretch = static_cast<int>(bed) % 2 == 0 ? sway.level : -sway.level;
  const float bared =
      fitness * resolved(2 * half * run, cell) * saturated(1 + rim_hiding * (stretch - relief.lie.crease));
  if (bared == 0) return;
  // The slope across the bed is drawn up into a face, with a bench above it and a foot below.
  const float from = level - bed - middle;
  const float room = from > 0 ? 1 - middle : middle;
  const float nearness = saturated((room - std::abs(from)) / (room - half));
  const float lean = std::clamp(from, -half, half) * squared(nearness);
  const float notch = rim_notching * rim_block * nearness * (lean + half) / (2 * half) *
                      block_noise({at.x / rim_block, at.y / rim_block, 5 * bed}, 0, rim_joint);
  relief.shift -= Vec3(gradient.x, gradient.y, 0) * (bared * (rim_overhang * lean * run + notch) / slope);
  const float on_face = bared * smoothstep(1.35f * half, half, std::abs(from));
  relief.lie.stone = std::max(relief.lie.stone, smoothstep(0.2f, 0.6f, on_face));
  relief.lie.burial = blend(relief.lie.burial, -1.f, on_face);
  relief.lie.crease += undercut_crease * bared * smoothstep(0.7f * half, 0, std::abs(from + 0.8f * half));
}

}  // namespace scarp
