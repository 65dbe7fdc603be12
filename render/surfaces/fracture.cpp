#include "scarp/render/surfaces/fracture.hpp"

#include "scarp/render/maths/lattice_hash.hpp"
#include "scarp/render/maths/solid_noise.hpp"
#include "scarp/render/shapes/formation.hpp"

namespace scarp {
namespace {

// Metres.
constexpr float widest_joints = 34;
constexpr float closest_joints = 0.12f;
constexpr float widest_crack = 0.6f;
constexpr float weathering_size = 60;  // Of stained, rusty and shattered rock.
constexpr float parting_size = 13;
constexpr float storey_height = 20;
constexpr float grain_size = 0.04f;
constexpr Vec3 joint_bends(1.1f, 0.2f, 0.025f);  // By each warp.

constexpr float joint_ratio = 1.36f;  // From one set's spacing to the next's.
constexpr float face_tilt = 1.8f;
constexpr float grain_tilt = 0.35f;
constexpr float face_tone = 0.11f;
constexpr float crack_width = 0.065f;  // Of the spacing, at most.
constexpr float crack_darkness = 0.68f;
constexpr float parting_darkness = 0.62f;
constexpr float parting_tilt = 1.8f;
constexpr float widest_step = 0.4f;  // Its shadow, as a share of the spacing.
constexpr float step_pixels = 20;    // The mesh shows any that are further apart.
constexpr float step_darkness = 0.65f;
// Their tilt and tone, beside those of shattered rock, like the next.
constexpr float slab_facets = 0.6f;
constexpr float slab_lichen = 0.6f;
constexpr float formation_rust = 0.35f;
constexpr float formation_tone = 0.21f;  // A logarithm.
constexpr Span stained_provinces{-1, 0.5f};
constexpr float slab_soundness = 0.7f;  // What it takes from the shattering that makes steps.
constexpr float plain_beds = 0.6f;      // What a sound, level bed loses of its partings and crinkles.
constexpr float scar_share = 0.035f;    // Of blocks: those that have lately fallen leave pale rock.
constexpr float scar_tone = 1.3f;
constexpr float rock_gain = 1.3f;  // Makes up for the cracks and the stains.

float plainness(const RockEntry& rock, float soundness) {
  return plain_beds * soundness * squared(squared(rock.bedding));
}

/// Streaks that are long downward, from 0 to 1.
float streaks_at(const Vec3& place, float footprint) {
  const SolidNoise& noise = SolidNoise::shared();
  return smoothstep(-0.1f, 1.2f,
                    0.75f * noise.seen_at({place.x, place.y, 0.07f * place.z}, 2.6f, footprint).level +
                        0.35f * noise.seen_at({place.x, place.y, 0.04f * place.z}, 0.4f, footprint).level);
}

/// Chimneys and ledges that run on through many blocks, and are too narrow for the mesh. Each is where a
/// noise that is drawn out along its set of planes passes 0. `province` opens each set here and closes it
/// there.
void add_partings(const RockEntry& rock, const Vec3& place, const Vec3& province, float soundness,
                  float footprint, Fracture& face) {
  constexpr int octaves = 3;
  constexpr float ratio = 3.2f;
  constexpr float width = 0.22f;    // In deviations.
  constexpr Span pixels{0.5f, 10};  // Between which a size shows.
  // Of each set, in massive rock and in bedded. A sound bed is thick, and has few.
  const Vec3 strengths =
      blend(Vec3(0.9f, 0.7f, 0.6f),
            Vec3(0.95f, 0.8f, blend(0.95f, 0.2f, soundness)) * (1 - plainness(rock, soundness)),
            squared(rock.bedding));
  const Vec3 lengths(10, 10, blend(10.f, 18.f, rock.bedding));  // In spacings.
  const std::array sets = joint_sets(rock);
  // In bedded rock, a chimney ends at the next thick bed, or they would cross the ledges in a plaid.
  const float storey =
      rock.bedding > 0.5f ? std::floor(place.dot(rock.across_beds) / storey_height + province.x / 3) : 0;
  for (int set = 0; set < 3; ++set) {
    const Vec3 drawn = sheared(place / lengths[set] + sets[set] * place.dot(sets[set]),
                               set < 2 ? storey * 3 * parting_size : 0);
    float size = parting_size * rock.block[set] * ratio;
    for (int octave = 0; octave < octaves; ++octave) {
      size /= ratio;
      const float shown = smoothstep(pixels.enter, 2 * pixels.enter, size / footprint) *
                          smoothstep(pixels.leave, pixels.leave / 2, size / footprint);
      if (shown == 0) continue;
      const auto [level, slope] = SolidNoise::shared().at(drawn, size);
      const float open =
          strengths[set] * shown * smoothstep(-0.5f, 0.5f, slope[(set + 1) % 3] + 0.6f * province[set]);
      face.tone *= 1 - parting_darkness * open * smoothstep(width, width / 3, std::abs(level));
      face.tilt += sets[set] * (parting_tilt * open * std::clamp(level / width, -1.f, 1.f) *
                                smoothstep(1.2f, 0.3f, std::abs(level)));
    }
  }
}

/// Even a sound slab is crinkled by frost and solution, at every size.
void add_crinkles(const RockEntry& rock, const Vec3& place, float strength, float footprint, Fracture& face) {
  constexpr Span squashes{-0.35f, 0.65f};  // Across the beds, in massive rock and in bedded.
  constexpr float tilt = 0.5f;
  constexpr float crease_width = 0.45f;  // In deviations.
  constexpr float crease_darkness = 0.3f;
  constexpr float uncreased_share = 0.82f;
  const Vec3 drawn = place + rock.across_beds * (place.dot(rock.across_beds) * blend(squashes, rock.bedding));
  for (const auto [size, weight] : octaves_from<3>(footprint)) {
    const auto [level, slope] = SolidNoise::shared().at(drawn, size);
    face.tilt += slope * (strength * weight * tilt * std::clamp(2 * level / crease_width, -1.f, 1.f));
    face.tone *= 1 + strength * weight * crease_darkness *
                         (smoothstep(0, crease_width, std::abs(level)) - uncreased_share);
  }
}

}  // namespace

// Each set of joints cuts the pieces that the last one left, at its own angle and spacing in each. So young
// joints end at old ones, as they do in nature, and sound slabs lie beside shattered ground.
Fracture rock_face(const RockEntry& rock, const Vec3& place, const Warps& warps, float sheer,
                   float footprint) {
  const Vec3 bend = warp_of(warps, joint_bends);
  const Vec3 bent = place + bend * Vec3(1, 1, 1 - 0.3f * rock.bedding);
  const std::array sets = joint_sets(rock);
  Fracture face{.tone = Rgb(rock_gain)};
  float under_ledge = 0.4f;
  float soundness = 0;
  const SolidNoise::Value province = SolidNoise::shared().at(place, weathering_size);
  const Formation formation = formation_at(rock, place + warps[0] * 3);
  const float shattering = saturated(0.9f - slab_soundness * formation.soundness + 0.25f * warps[0].x);
  const float facets = blend(1.f, slab_facets, formation.soundness);
  int name = 0;
  LatticeHash piece(0, 0, 0);
  float size = widest_joints * joint_ratio;
  for (int level = 0; size > std::max(closest_joints, 0.8f * footprint); ++level) {
    size /= joint_ratio;
    const int set = (level + 2) % 3;
    const bool is_bed = set == 2;
    // A bed runs on through many pieces.
    const LatticeHash dice = is_bed && rock.bedding > piece[5] ? LatticeHash(level, 0, 1) : piece;
    if (level > 2 && piece[4] < soundness) {
      piece = LatticeHash(name, level, 2);
      continue;
    }
    const float spacing = size * rock.block[set] * (0.7f + dice[3]);
    const Vec3 skew = Vec3(dice[0] - 0.5f, dice[1] - 0.5f, dice[2] - 0.5f) *
                      (2 * rock.crookedness * (is_bed ? 1 - rock.bedding : 1));
    const float across = bent.dot(sets[set] + skew) / spacing + dice[4];
    const float within = across - std::floor(across);
    name = static_cast<int>(hash(name, static_cast<int>(std::floor(across))));
    piece = LatticeHash(name, level, 3);
    if (level == 2 || level == 6) soundness = 0.7f * piece[3];

    // Faces far larger than a pixel are the mesh's to show, and far smaller ones average out.
    const float pixels = spacing / footprint;
    const float shown = smoothstep(1, 2.5f, pixels);
    face.tilt += (Vec3(piece[0], piece[1], piece[2]) - Vec3(0.5f)) *
                 (face_tilt * facets * shown * blend(0.5f, 1.f, smoothstep(80, 20, pixels)));
    // A crack is under each ledge and beside each block, and opens and closes along its length.
    const float opening =
        2 * piece[5] - (is_bed ? 1.15f : 1.4f) + 0.5f * warps[1][set] + 0.3f * warps[level < 6 ? 0 : 2][set];
    const float gape = opening * std::min(crack_width * spacing, widest_crack);
    const float crack =
        gape > 0 ? crack_darkness * smoothstep(1.6f * gape, 0.4f * gape, (1 - within) * spacing) : 0;
    face.tone *= 1 + shown * (face_tone * facets * (piece[2] + piece[1] - 1) - crack);
    // A step that is too small for the mesh still holds a shadow.
    const float step = widest_step * piece[5] * piece[5] * (1 + 0.5f * warps[1][set] + 0.5f * warps[0][set]) *
                       shattering * (1.2f - (is_bed ? 0.4f : 0.7f) * rock.bedding);
    face.tone *= 1 + shown * smoothstep(step_pixels, step_pixels / 3, pixels) * step_darkness *
                         (0.7f * std::max(step, 0.f) - (1 - within < step ? 1 : 0));
    if (level > 3 && level < 8 && piece[0] < scar_share) face.tone *= blend(1.f, scar_tone, shown);
    if (is_bed && level < 4) under_ledge = blend(under_ledge, within, 0.6f * shown);
  }
  add_partings(rock, bent, province.slope, formation.soundness, footprint, face);
  add_crinkles(rock, place, 1 - plainness(rock, formation.soundness), footprint, face);
  const float weathering = smoothstep(0, 2.2f, warps[0].z + 0.4f * warps[1].z);
  face.tone *= blend(Rgb(1), rock.weathered, weathering * smoothstep(0, 1, province.slope.y));
  face.tone *= blend(Rgb(1), rock.weathered, formation_rust * formation.rust) *
               std::exp(formation_tone * (1 - rock.bedding / 2) * formation.paleness);
  // Crusts of lichen, dark and pale.
  const SolidNoise::Value grain = SolidNoise::shared().seen_at(place, grain_size, footprint);
  const float crust = 0.55f * warps[1].y + 0.4f * warps[2].x + 0.4f * warps[0].y + 0.5f * grain.level;
  face.tone *= 1 + rock.lichen * blend(1.f, slab_lichen, formation.soundness) *
                       (0.22f * smoothstep(0.7f, 0.9f, crust) - 0.28f * smoothstep(-0.6f, -0.8f, crust));
  face.tilt += grain.slope * grain_tilt;
  if (sheer > 0)
    face.tone *= blend(Rgb(1), rock.stained,
                       saturated(sheer * (0.15f + 1.1f * under_ledge) * streaks_at(place, footprint)) *
                           smoothstep(stained_provinces, province.slope.x));
  return face;
}

}  // namespace scarp
