#include "scarp/render/shapes/crags.hpp"

#include "scarp/render/maths/block_noise.hpp"
#include "scarp/render/maths/lattice_hash.hpp"
#include "scarp/render/maths/solid_noise.hpp"
#include "scarp/render/maths/stripes.hpp"
#include "scarp/render/shapes/formation.hpp"

namespace scarp {
namespace {

constexpr Span crag_slopes{0.8f, 1.2f};
constexpr Span broad_crag_slopes{0.65f, 1.15f};
constexpr float broad_block = 23;  // From this size up, a block answers to the broad slope alone.

constexpr Span wall_slopes{0.9f, 1.5f};
constexpr float buttress_size = 0.7f;     // In gully spacings.
constexpr float buttress_relief = 0.18f;  // Of its size.

constexpr Span fluted_slopes{0.2f, 0.7f};
constexpr int flute_octaves = 3;
constexpr int first_flute_seed = 7;     // Past those of the gullies.
constexpr float flute_spacing = 0.58f;  // In gully spacings.
constexpr float flute_ratio = 2.4f;
constexpr float flute_depth = 0.25f;  // Of its spacing.
constexpr float flute_province = 1;   // In spacings: the size of the noise that bends and deepens them.
constexpr float flute_wander = 0.4f;
constexpr float flute_unevenness = 1;
constexpr float flute_decline = 0.6f;  // Or the smallest would be a comb.
constexpr float flute_crease = 0.7f;
constexpr Span couloir_waves{-0.55f, -0.95f};  // The floor of the largest, which holds snow and stones.
constexpr float couloir_crease = 2.2f;
constexpr float fluted_block_loss = 0.45f;

constexpr Span notched_crests{0.1f, 0.7f};  // How much steeper its sides are than its gradient.
constexpr int notch_octaves = 3;
constexpr float notch_size = 0.4f;  // Of the largest block.
constexpr float notch_depth = 0.6f;
constexpr float notch_lean = 0.25f;
constexpr float tallest_tooth = 1.5f;  // These two are in deviations.
constexpr float usual_tooth = 0.74f;

constexpr int block_octaves = 6;
constexpr int large_octaves = 2;
// Beside shattered rock's: the relief of those octaves, and that of the rest on a sound slab.
constexpr float large_relief = 0.27f;
constexpr float slab_relief = 0.07f;
constexpr float block_ratio = 2.5f;
constexpr float block_relief = 0.125f;  // Of its size.
constexpr float worn_joint = 0.028f;  // The mesh has few points on a large block's sides, unless they slope.
constexpr float fresh_joint = 0.013f;
constexpr float top_relief = 0.45f;  // The tops of blocks wear level, or their corners would stand as teeth.
constexpr float bedded_weakness = 0.6f;

constexpr float cleft_spacing = 0.55f;      // In gully spacings.
constexpr Span cleft_widths{0.05f, 0.14f};  // Of that.
constexpr float cleft_depth = 4.8f;         // In its widths.
constexpr float cleft_crease = 1.2f;
constexpr float ramp_share = 0.6f;
constexpr std::array cleft_leans = {Vec3(0, 0, 0.35f), Vec3(0, 0, -0.3f),
                                    Vec3(0.3f, 0.3f, 0)};  // Of each set.

constexpr int bed_set = 2;
constexpr float fold_size = 130;  // Folds turn the planes from one hillside to the next.
constexpr float fold_reach = 28;
constexpr float widest_planes = 1.2f;   // In blocks.
constexpr float plane_wander = 0.04f;   // Of their spacing.
constexpr float most_flatness = 0.9f;   // At 1, a face's cells would have no depth.
constexpr float first_flatness = 0.5f;  // The largest blocks would make every peak a castle.
constexpr float sound_flatness = 0.65f;
constexpr float plane_riser = 0.26f;
constexpr float edgewise_share = 0.07f;    // Planes that meet a face edge on would only stretch its cells.
constexpr float massive_bed_loss = 0.45f;  // Of a deviation.
constexpr float massive_throw = 0.2f;      // Of their spacing, from one block to the next.
constexpr float bedded_throw = 0.08f;
constexpr float riser_blur = 0.04f;   // Of their spacing.
constexpr float felt_stretch = 1.1f;  // The share of a riser's that coarsens the next octave.
constexpr float ledge_riser = 0.15f;
constexpr float ledge_depth = 0.22f;  // Of their spacing.

/// Hard and soft beds of one thickness, and how far they stand out and back.
struct BedRelief {
  float thickness;
  float reach;
  float sound_share;  ///< What sound rock keeps of that.
};
constexpr std::array<BedRelief, 3> bed_reliefs = {{{2.5f, 3, 0.35f}, {9, 6.5f, 0.7f}, {24, 9, 1}}};

constexpr float hardness_contrast = 3.5f;  // Most beds are wholly hard or wholly soft.

constexpr float gentlest_outcrop = 0.25f;
constexpr float outcrop_size = 11;
constexpr float outcrop_field = 75;
constexpr float outcrop_relief = 0.6f;        // Beside a crag's.
constexpr float bedded_outcrop_loss = 0.85f;  // Level beds crop out as rimrock instead.
constexpr float crag_bareness = 0.68f;        // Turf and snow lie between the blocks that stand out.

/// How forms of one size stand out of the ground.
struct Footing {
  Vec2 gradient;
  float cragginess;
  float room;  ///< To cut back. The two sides of a blade would be cut through each other.

  Vec3 facing() const { return unit({-gradient.x, -gradient.y, 1}); }
};

class Crag {
 public:
  Crag(const ReliefRecipe& recipe, const Vec3& place, float cell, const Footing& near, const Footing& broad)
      : recipe_(recipe), near_(near), broad_(broad), at_(place), cell_(cell) {}

  void add_buttress(float wall) {
    const float size = buttress_size * recipe_.gully_spacing;
    const float lean = (1 - recipe_.rock.bedding) * at_.z;  // Level beds break plumb.
    const Vec3 upright(at_.x + 0.15f * lean, at_.y - 0.1f * lean, 0.3f * at_.z + 0.2f * at_.x);
    const float block =
        blockiness_ * wall * resolved(size, cell_) * block_noise(upright / size, 0, 1.5f * worn_joint);
    at_ += broad_.facing() * Vec3(1, 1, 0) * (recipe_.strength * buttress_relief * size * block);
    crease_ -= block / 2;
  }

  /// Each groove runs down the whole wall, between ribs that meet in an edge.
  void add_flutes(const Vec2& hillside) {
    // On a summit, the way down turns too fast for them.
    float share = recipe_.rock.fluting * recipe_.wholeness() * broad_.cragginess * broad_.room *
                  smoothstep(fluted_slopes, hillside.length());
    if (share == 0) return;
    const Vec2 downhill = -hillside.normalized();
    const Vec2 place(at_.x, at_.y);
    float spacing = flute_spacing * recipe_.gully_spacing;
    for (int octave = 0; octave < flute_octaves && resolved(spacing, cell_) > 0; ++octave) {
      const auto [level, slope] = noise_.at({at_.x, at_.y, spacing}, flute_province * spacing);
      const float wave = stripes((place + Vec2(slope.x, slope.y) * (flute_wander * spacing)) / (2 * spacing),
                                 Vec2(-downhill.y, downhill.x) * 2, first_flute_seed + octave)
                             .x;
      // A rectified sine, less its mean.
      const float rib = share * std::max(1 + flute_unevenness * level, 0.f) * resolved(spacing, cell_) * 2 *
                        (2 / pi - std::sqrt(saturated((1 - wave) / 2)));
      at_ += Vec3(downhill.x, downhill.y, 0.5f) * (flute_depth * spacing * rib);
      crease_ -= flute_crease * rib;
      if (octave == 0) crease_ += couloir_crease * share * smoothstep(couloir_waves, wave);
      spacing /= flute_ratio;
      share *= flute_decline;
    }
  }

  /// Frost cuts notches where joints cross a crest.
  void add_notches(float crest) {
    const float share = crest * broad_.cragginess * recipe_.wholeness() * (1 - recipe_.rock.bedding);
    if (share == 0) return;
    float size = notch_size * recipe_.largest_block();
    for (int octave = 0; octave < notch_octaves && resolved(size, cell_) > 0; ++octave) {
      const float from_joint = std::abs(noise_.at({at_.x + notch_lean * at_.z, at_.y, size}, size).level);
      at_.z += notch_depth * size * share * resolved(size, cell_) *
               (std::min(from_joint, tallest_tooth) - usual_tooth);
      size /= block_ratio;
    }
  }

  void add_blocks() {
    // Whole faces of massive rock are sound slabs, and others are shattered.
    const float shattering =
        blend(1.f, slab_relief, soundness_ * (1 - bedded_weakness * recipe_.rock.bedding));
    // Of each octave's relief and flatness. Sound rock keeps its larger planes, or it would look like wax.
    const std::array<float, block_octaves> reliefs = {
        large_relief, large_relief * blend(shattering, 1.f, 0.6f), shattering, shattering, shattering,
        shattering};
    const float fine = (1 + shattering) / 2;
    const std::array<float, block_octaves> flatnesses = {
        blend(first_flatness, sound_flatness, soundness_), 1, 1, fine, fine, fine};
    float size = recipe_.largest_block();
    for (int octave = 1; octave <= block_octaves && resolved(size, cell_) > 0; ++octave) {
      const Footing footing = footing_for(size);
      const float block =
          blockiness_ * reliefs.at(octave - 1) * resolved(size, cell_) *
          block_noise(in_joints() / size, octave, octave > large_octaves ? fresh_joint : worn_joint);
      push(footing, block_relief * size * block * recipe_.unevenness());
      crease_ -= 0.35f * block * footing.cragginess * recipe_.strength;
      flatten(footing, size, octave, block, flatnesses.at(octave - 1));
      size /= block_ratio;
    }
  }

  /// Master joints run straight through a whole mountain, and weather into clefts and ramps.
  void add_clefts() {
    const float massiveness = 1 - recipe_.rock.bedding;
    const float spacing = cleft_spacing * recipe_.gully_spacing;
    for (int set = 0; set < 3; ++set) {
      const Vec3 across = unit(sets_[set] + cleft_leans.at(set) * massiveness);
      const float level = (at_.dot(across) + fold_[set] / 4) / spacing;
      const float whole = std::floor(level);
      const LatticeHash dice(static_cast<int>(whole), set, 1);
      const float from = level - whole - blend(0.25f, 0.75f, dice[0]);
      const float width = blend(cleft_widths, dice[1]);
      // One wall is sheer, and the other a slab that leans back into it.
      const float within = from < 0 ? 1 + from / (0.7f * width) : 1 - from / std::min(2 * width, 0.25f);
      if (within <= 0) continue;
      const float cleft =
          within * saturated(0.8f + 0.6f * noise_.at(at_ + Vec3(3 * spacing * whole), spacing).level) *
          resolved(2 * width * spacing, cell_) * (set == bed_set ? ramp_share * massiveness : 1);
      push(broad_, -cleft_depth * recipe_.unevenness() * width * spacing * cleft);
      crease_ += cleft_crease * cleft * broad_.cragginess * recipe_.wholeness();
    }
  }

  void add_beds() {
    const Vec3 bed(0, 0, at_.dot(recipe_.rock.across_beds));
    for (const auto& [thickness, reach, sound_share] : bed_reliefs) {
      const float hardness =
          std::clamp(hardness_contrast * noise_.seen_at(bed, thickness, 2 * cell_).level, -1.f, 1.f);
      push(footing_for(4 * thickness),
           blockiness_ * reach * recipe_.rock.bedding * hardness * blend(1.f, sound_share, soundness_));
    }
  }

  const Vec3& place() const { return at_; }
  float crease() const { return crease_; }
  float out() const { return out_; }

 private:
  Footing footing_for(float size) const {
    const float broadness = saturated(size / broad_block);
    return {blend(near_.gradient, broad_.gradient, broadness),
            blend(near_.cragginess, broad_.cragginess, broadness), blend(near_.room, broad_.room, broadness)};
  }

  /// Massive rock parts along steep joints that dip aslant; bedded rock along its beds.
  Vec3 in_joints() const {
    return blend(Vec3(at_.x + 0.3f * at_.z, at_.y - 0.2f * at_.z, 0.55f * at_.z + 0.25f * at_.x),
                 Vec3(at_.x, at_.y, 0.8f * at_.dot(recipe_.rock.across_beds)), recipe_.rock.bedding);
  }

  void push(const Footing& footing, float out) {
    const float aside = out < 0 ? footing.room : 1;
    at_ += footing.facing() * Vec3(aside, aside, top_relief * recipe_.unevenness()) *
           (out * footing.cragginess * recipe_.strength);
    out_ += out * footing.cragginess;
  }

  /// Space is squeezed onto the planes of each set in turn, which leaves parallel faces and sharp edges. Each
  /// `block` has them at its own places, or a ledge would run round the whole mountain.
  void flatten(const Footing& footing, float size, int octave, float block, float share) {
    const float bedding = recipe_.rock.bedding;
    SolidNoise::Value wander = noise_.at(at_, size / 2);
    wander.slope[bed_set] -= massive_bed_loss * (1 - bedding);
    const float phase = plane_wander * wander.level + block * blend(massive_throw, bedded_throw, bedding);
    const float flatness = blockiness_ * share * footing.cragginess * recipe_.wholeness() * most_flatness;
    const Vec3 facing = footing.facing();
    for (int set = 0; set < 3; ++set) {
      const float spacing = size * std::min(recipe_.rock.block[set], widest_planes);
      const float shown =
          flatness * resolved(0.3f * spacing, cell_) * saturated(0.8f + 0.55f * wander.slope[set]);
      if (shown == 0) continue;
      const Vec3& across = sets_[set];
      const float level = (at_.dot(across) + fold_[set]) / spacing + phase;
      const auto move = [&](float from, float riser) {
        return toward_plane(level + from, 3 * octave + set, riser);
      };
      const float squareness = smoothstep(0.15f, 0.6f, std::abs(across.dot(facing)));
      const float squeeze = shown * blend(edgewise_share, 1.f, squareness);
      at_ += across * (squeeze * spacing * move(0, plane_riser));
      if (set != bed_set) continue;
      // A wall gets its ledges by stepping back.
      at_ -= facing * (shown * (1 - squareness) * ledge_depth * spacing * move(0, ledge_riser));
      // A riser's cells are drawn out, and smaller forms on them would be flutes.
      const float stretch =
          (move(riser_blur, plane_riser) - move(-riser_blur, plane_riser)) / (2 * riser_blur);
      cell_ *= 1 + felt_stretch * squeeze * std::max(stretch, 0.f);
    }
  }

  const ReliefRecipe& recipe_;
  const SolidNoise& noise_ = SolidNoise::shared();
  std::array<Vec3, 3> sets_ = joint_sets(recipe_.rock);
  Footing near_;
  Footing broad_;
  Vec3 at_;
  /// How far each set of planes is bent aside here.
  Vec3 fold_ = noise_.at(at_, fold_size).slope * (fold_reach * (1.1f - recipe_.rock.bedding));
  float soundness_ = formation_at(recipe_.rock, at_).soundness;
  float blockiness_ = 1 - fluted_block_loss * recipe_.rock.fluting;
  float cell_;
  float crease_ = 0;
  float out_ = 0;
};

}  // namespace

float toward_plane(float place, int set, float riser) {
  const float whole = std::floor(place);
  const float split = blend(0.15f, 0.85f, LatticeHash(static_cast<int>(whole), set, 0)[0]);
  const bool is_first = place - whole < split;
  const float width = is_first ? split : 1 - split;
  const float within = (place - whole - (is_first ? 0 : split)) / width - 0.5f;
  return width * (std::copysign(std::max(std::abs(within) - (1 - riser) / 2, 0.f), within) / riser - within);
}

void add_crags(const ReliefRecipe& recipe, const Vec3& place, const CragSite& site, float cell,
               ReliefOffset& relief) {
  const Vec3 start = place + relief.shift;
  const auto steepness = [&](const Face& face) {
    return std::max(face.gradient.length(), face.sharpness) / recipe.slope_excess;
  };
  const auto footing_on = [&](const Face& face, Span slopes) {
    return Footing{face.gradient, site.bareness * smoothstep(slopes, steepness(face)),
                   smoothstep(1.2f, 0.3f, face.sharpness - face.gradient.length())};
  };
  Footing near = footing_on(site.near, crag_slopes);
  const Footing broad = footing_on(site.broad, broad_crag_slopes);
  // On gentler ground, rock breaks through here and there, along the ribs between gullies.
  float outcrop = smoothstep(gentlest_outcrop, 2 * gentlest_outcrop, steepness(site.near)) *
                  (1 - bedded_outcrop_loss * squared(recipe.rock.bedding));
  if (const SolidNoise& noise = SolidNoise::shared(); outcrop > 0)
    outcrop *= smoothstep(0.7f, 1.8f,
                          0.65f * noise.at(start, outcrop_size).level + noise.at(start, outcrop_field).level -
                              relief.lie.crease);
  near.cragginess = std::max(near.cragginess, outcrop_relief * outcrop);
  if (near.cragginess + broad.cragginess == 0) return;

  Crag crag(recipe, start, cell, near, broad);
  const float wall = broad.cragginess * smoothstep(0.3f, 1.2f, site.broad.gradient.length()) *
                     smoothstep(wall_slopes, site.wall_slope / recipe.slope_excess);
  crag.add_flutes(site.hillside);
  if (wall > 0) crag.add_buttress(wall);
  crag.add_notches(smoothstep(notched_crests, site.broad.sharpness - site.broad.gradient.length()));
  crag.add_clefts();
  crag.add_beds();
  crag.add_blocks();
  relief.shift += crag.place() - start;
  relief.lie.crease += crag.crease();
  relief.lie.stone = std::max(outcrop * smoothstep(-0.5f, 1, crag.out()),
                              crag_bareness * near.cragginess * smoothstep(2, 12, crag.out())) *
                     saturated(2 * recipe.strength);
}

}  // namespace scarp
