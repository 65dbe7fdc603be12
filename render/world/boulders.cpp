#include "scarp/render/world/boulders.hpp"

#include <utility>

#include "scarp/core/parallel.hpp"
#include "scarp/render/maths/sampler.hpp"
#include "scarp/render/maths/solid_noise.hpp"
#include "scarp/render/shapes/rocks.hpp"
#include "scarp/render/world/scattering.hpp"

namespace scarp {
namespace {

/// Pieces of about one size, and the share of the ground that they cover where it is all of one kind.
struct SizeClass {
  float radius;  ///< Metres.
  float of_bedrock;
  float of_rubble;
  float of_soil;
};

constexpr std::array<SizeClass, 5> size_classes = {{{6.5f, 0.2f, 0.003f, 0.0007f},
                                                    {2.4f, 0.42f, 0.03f, 0.006f},
                                                    {0.9f, 0.36f, 0.16f, 0.014f},
                                                    {0.33f, 0.2f, 0.4f, 0.012f},
                                                    {0.12f, 0.08f, 0.55f, 0.015f}}};
constexpr Span radius_spread{0.55f, 1.5f};  // Enough for the classes to meet.
constexpr float places_per_radius_squared = 0.42f;
constexpr float piece_area = 3.2f;     // In radii squared.
constexpr float steepest_stretch = 4;  // Of a cliff's area over its plan's.
constexpr float least_radius_pixels = 1.3f;
constexpr double most_rock_places = 4e5;  // Of each class.
constexpr float sinking_begins = 0.6f;    // Of the footprint at which a class has gone.
constexpr float eye_room = 9;             // In radii.
constexpr int first_rock_key = 16;        // Plants have those before it.

// A normal's z, for small boulders and for large ones, which roll on.
constexpr Span steepest_resting{0.72f, 0.8f};
constexpr Span rolling_radii{1, 3};   // Metres.
constexpr float creep_burial = 0.3f;  // In radii. Debris banks up behind a boulder on a slope.
// Boulders lie in fields, and shattered rock beside sound slabs. In metres, for pieces of one metre.
constexpr float field_size = 5;
constexpr float field_contrast = 0.9f;  // A logarithm.
constexpr float densest_blocks = 3;     // Times their class's cover.
constexpr float block_twist = 0.04f;    // Turns.
constexpr float level_beds = 0.98f;     // The cosine of their dip.
constexpr float piece_tone = 0.2f;
constexpr float boulder_paleness = 1.15f;  // No water runs over it to stain it.
constexpr float contact_shade = 0.4f;

/// By the angle in plan from one direction to another.
Vec2 turned(const Vec2& heading, const Vec3& from, const Vec3& to) {
  return turned_in_plan(turned_in_plan(heading, {to.x + 1e-6f, to.y}), {from.x, -from.y}).normalized();
}

}  // namespace

float Boulders::reach() { return size_classes.front().radius * radius_spread.leave * rock_model_reach; }

Boulders::Boulders(const Recipe& recipe, const PatchMeshes& ground, const DetailCamera& viewer,
                   const Survey& survey) {
  const RockEntry& rock = rock_entry(recipe.rock);
  const std::vector<GroundPatch>& patches = ground.patches();
  std::vector<std::vector<Piece>> pieces(patches.size());
  std::vector<std::vector<Instance>> instances(patches.size());
  for (int key = first_rock_key; const SizeClass& size : size_classes) {
    const float usual = size.radius / recipe.metres_per_unit;
    const Scatter places =
        Scatter{key++, places_per_radius_squared / squared(usual), usual / least_radius_pixels}.limited(
            ground, most_rock_places);
    const float last = places.last_footprint;
    const float resting = blend(steepest_resting, smoothstep(rolling_radii, size.radius));
    const auto lay = [&](int index, const PatchPoint& point, std::uint64_t dice) {
      const float radius = usual * blend(radius_spread, squared(die(dice, 0)));
      const float footprint = viewer.footprint_at(point.position);
      const float stretch = 1 / std::max(point.normal.z, 1 / steepest_stretch);
      // The cover from which this place has a piece.
      const float needed = static_cast<float>(uniform(mix(dice))) * places_per_radius_squared * piece_area /
                           (stretch * recipe.strength);
      const SolidNoise::Value patchy =
          SolidNoise::shared().at(point.position, field_size * std::sqrt(usual / recipe.metres_per_unit));
      const float shattered =
          blend(densest_blocks, densest_blocks / 2, rock.bedding) * smoothstep(-0.2f, 0.5f, patchy.slope.x);
      const float field =
          std::exp(field_contrast * patchy.level) * smoothstep(resting, resting + 0.1f, point.normal.z);
      const float bound = rock_model_reach * radius;
      if (footprint >= last || needed > std::max(shattered * size.of_bedrock, field * size.of_rubble) ||
          std::abs(point.position.x) + bound > recipe.half_extent.x ||
          std::abs(point.position.y) + bound > recipe.half_extent.y ||
          (point.position - viewer.eye_for(point.position)).length() < eye_room * radius ||
          !viewer.may_see(point.position, 2 * bound))
        return;
      const Stoniness here = survey(point, usual);
      const bool is_block = needed < here.bedrock * shattered * size.of_bedrock;
      if (!is_block && needed > field * (here.rubble * size.of_rubble + here.soil * size.of_soil)) return;
      const RockForm form = is_block ? RockForm::joint_block : RockForm::boulder;
      const float burial =
          is_block ? blend(0.5f, 0.8f, die(dice, 1))
                   : blend(-0.3f, 0.3f, die(dice, 1)) + creep_burial * smoothstep(1, 0.85f, point.normal.z);
      const float buried = burial + smoothstep(sinking_begins * last, last, footprint);
      Vec2 heading = on_circle(die(dice, 4) * (is_block ? block_twist : 1));
      // Level beds break off along the face of their cliff.
      if (is_block && rock.across_beds.z > level_beds)
        heading = turned(heading, joint_sets(rock).front(), point.normal);
      pieces[index].push_back(
          {point.position, point.normal / radius,
           (is_block ? 1 : boulder_paleness) + piece_tone * (die(dice, 2) + die(dice, 3) - 1), form});
      instances[index].push_back({&rock_model(recipe.rock, form, radius / footprint, dice % 251),
                                  point.position - point.normal * (buried * radius), heading, radius,
                                  radius});
    };
    parallel_for(static_cast<int>(patches.size()), [&](int index) {
      places.over(ground, index,
                  [&](const PatchPoint& point, std::uint64_t dice) { lay(index, point, mix(dice)); });
    });
  }
  for (std::size_t index = 0; index < patches.size(); ++index) {
    move_onto(pieces_, pieces[index]);
    move_onto(instances_, instances[index]);
  }
}

void Boulders::add_to(Mesh& mesh) { mesh.add(std::exchange(instances_, {})); }

Boulders::Face Boulders::face_at(const Hit& hit, const Vec3& position) const {
  const Piece& piece = pieces_[hit.item];
  return {piece.form, piece.tone,
          1 - contact_shade * smoothstep(0.4f, 0, (position - piece.foot).dot(piece.per_radius))};
}

}  // namespace scarp
