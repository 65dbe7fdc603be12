#include "scarp/render/shapes/fine_relief.hpp"

#include "scarp/render/maths/block_noise.hpp"
#include "scarp/render/maths/solid_noise.hpp"
#include "scarp/render/maths/stripes.hpp"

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
constexpr float crest_gain = 1.6f;        // The raster has rounded each crest off.
constexpr float unstretched_slope = 2;

// On some slopes that are no steeper than it can lie, a mantle of scree and soil evens out the lumps.
constexpr float repose_slope = 0.8f;
constexpr float thickest_mantle = 10;

constexpr float gentlest_crag = 0.8f;
constexpr float all_crag = 1.2f;
constexpr float usual_block = 58;
constexpr int block_octaves = 6;
constexpr float block_ratio = 2.5f;
constexpr float block_relief = 0.2f;  // Of its size.
constexpr float worn_joint = 0.05f;   // The mesh has few points on a large block's sides, unless they slope.
constexpr float fresh_joint = 0.018f;
constexpr float face_size = 110;
constexpr float slab_relief = 0.5f;
constexpr float top_relief = 0.65f;
constexpr float ledge_relief = 2.6f;
constexpr float bench_relief = 5;
constexpr float terrace_relief = 8;
constexpr float gentlest_outcrop = 0.25f;
constexpr float outcrop_size = 11;
constexpr float outcrop_field = 75;
constexpr float outcrop_relief = 0.45f;  // Beside a crag's.
constexpr float crag_bareness =
    0.68f;  // Turf and snow lie between the blocks that stand out, and not over them.
constexpr float bedded_evenness =
    0.4f;  // The share by which blocks and gullies are shallower in bedded rock.

constexpr std::array ledge_spacings = {23.f, 6.7f, 2.1f};
constexpr float gentlest_ledged = 0.62f;
constexpr float riser_share = 0.3f;  // Of a step's run.

constexpr float hummock = 2.2f;
constexpr float hummock_height = 0.13f;

/// Whether a mesh shows a form of this size: 0 where it would alias, and 1 where it is well sampled.
float resolved(float size, float cell) { return smoothstep(1.3f * cell, 2.6f * cell, size); }

}  // namespace

float FineRelief::largest_block() const { return std::min(usual_block, recipe_.gully_spacing); }

float FineRelief::reach() const {
  return recipe_.strength * (2 * gully_depth * recipe_.gully_spacing + 2 * block_relief * largest_block() +
                             ledge_spacings[0] / 2 + bench_relief + terrace_relief + thickest_mantle);
}

FineRelief::Offset FineRelief::at(const Vec3& place, const Slopes& slopes, float cell) const {
  const Slope& near = slopes.near;
  const Slope& broad = slopes.broad;
  Offset relief;
  // A cell on a cliff is far taller than it is wide, and would draw what it cannot hold out into streaks.
  cell *= std::max(near.gradient.length() / unstretched_slope, 1.f);
  const float steepness = broad.gradient.length();
  const float mantle =
      smoothstep(0.2f, 0.4f, steepness) * smoothstep(repose_slope * 1.4f, repose_slope, steepness) *
      std::min(recipe_.strength, 1.f) *
      smoothstep(0.9f, -0.3f, SolidNoise::shared().at(place, face_size).level) * (1 - recipe_.rock.bedding);
  relief.shift.z -= mantle * std::clamp(broad.prominence * broad_reach(), -thickest_mantle, thickest_mantle);
  const Vec2 own = blend(near.gradient, broad.gradient, mantle);
  const Vec2 gradient = own + add_gullies(place, cell, slopes, relief) - broad.gradient;
  // The slope on either side, which on a crest is more than the gradient.
  const float sharpness = std::hypot(own.length(), crest_gain * near.crest * (1 - mantle));
  add_crags(place + relief.shift, cell, gradient, sharpness, relief);
  add_ledges(place + relief.shift, cell, gradient.length(),
             std::max(sharpness, steepness + broad.prominence * (1 - mantle)), relief);
  if (const float shown = resolved(2 * hummock, cell); shown > 0)
    relief.shift.z +=
        hummock_height * recipe_.strength * shown * SolidNoise::shared().at(place, hummock).level;
  return relief;
}

// Each octave runs down the slope that the larger ones left, so gullies branch (Johansen's erosion filter).
Vec2 FineRelief::add_gullies(const Vec3& place, float cell, const Slopes& slopes, Offset& relief) const {
  const auto& [near, broad, hillside] = slopes;
  Vec2 gradient = broad.gradient;
  float depth = gully_depth * recipe_.strength * (1 - bedded_evenness * recipe_.rock.bedding) *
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
    relief.crease -= weight * shown * rib * depth / gully_depth;
    gradient -= across * (4 * depth * shown * std::clamp(2 * wave.y, -1.f, 1.f));
    // Smaller gullies score the faces, and spare the rib and the crease.
    const float face = 0.45f + 0.55f * saturated(1.6f * std::abs(wave.y));
    depth *= gully_decline * face / 0.85f;
    weight *= gully_decline;
  }
  return gradient;
}

void FineRelief::add_crags(const Vec3& place, float cell, const Vec2& gradient, float sharpness,
                           Offset& relief) const {
  const float slope = std::max(gradient.length(), sharpness) / recipe_.slope_excess;
  const SolidNoise& noise = SolidNoise::shared();
  // On gentler ground, rock breaks through here and there.
  const float outcrop = slope < gentlest_outcrop
                            ? 0
                            : smoothstep(gentlest_outcrop, 2 * gentlest_outcrop, slope) *
                                  smoothstep(0.7f, 1.5f,
                                             0.7f * noise.at(place, outcrop_size).level +
                                                 0.7f * noise.at(place, outcrop_field).level);
  const float cragginess = std::max(smoothstep(gentlest_crag, all_crag, slope), outcrop_relief * outcrop);
  if (cragginess == 0) return;
  const float height = place.dot(recipe_.rock.across_beds);
  // Massive rock parts along steep joints that dip aslant; bedded rock along its beds.
  const auto in_joints = [&](const Vec3& at) {
    return blend(Vec3(at.x + 0.3f * at.z, at.y - 0.2f * at.z, 0.55f * at.z + 0.25f * at.x),
                 Vec3(at.x, at.y, 0.8f * at.dot(recipe_.rock.across_beds)), recipe_.rock.bedding);
  };
  // The tops of blocks wear level, or their corners would stand as teeth.
  const Vec3 outward =
      Vec3(-gradient.x, -gradient.y, top_relief * (1 - bedded_evenness * recipe_.rock.bedding)) *
      (cragginess * recipe_.strength / std::sqrt(1 + gradient.length2()));
  float out = 0;
  // Whole faces of massive rock are sound slabs, and others are shattered.
  const float shattering =
      blend(blend(slab_relief, 1.f, smoothstep(-0.9f, 0.7f, noise.at(place, face_size).level)), 1.f,
            recipe_.rock.bedding);
  float size = largest_block() * block_ratio;
  for (int octave = 1; octave <= block_octaves; ++octave) {
    size /= block_ratio;
    if (resolved(size, cell) == 0) break;
    const float block =
        shattering * resolved(size, cell) *
        block_noise(in_joints(place + outward * out) / size, octave, octave <= 2 ? worn_joint : fresh_joint);
    out += block_relief * size * block * (1 - bedded_evenness * recipe_.rock.bedding);
    relief.crease -= 0.35f * block * cragginess * recipe_.strength;
  }
  const Vec3 bed(0, 0, height);
  for (const auto& [thickness, reach] :
       {std::pair(2.5f, ledge_relief), {9.f, bench_relief}, {24.f, terrace_relief}})
    out += reach * squared(recipe_.rock.bedding) *
           std::clamp(1.6f * noise.seen_at(bed, thickness, 2 * cell).level, -1.f, 1.f);
  relief.stone =
      std::max(outcrop * smoothstep(-1, 2, out), crag_bareness * cragginess * smoothstep(2, 12, out)) *
      saturated(2 * recipe_.strength);
  // The two sides of a blade would be cut back through each other.
  const float aside = out < 0 ? smoothstep(1.2f, 0.3f, sharpness - gradient.length()) : 1;
  relief.shift += outward * Vec3(aside, aside, 1) * out;
}

// Steep ground is cut into treads and risers along the beds, which come and go across a face.
void FineRelief::add_ledges(const Vec3& place, float cell, float slope, float nearby, Offset& relief) const {
  const float steepness = smoothstep(gentlest_ledged, 1.5f * gentlest_ledged, nearby / recipe_.slope_excess);
  if (steepness == 0) return;
  const SolidNoise& noise = SolidNoise::shared();
  float height = place.dot(recipe_.rock.across_beds);
  for (const float spacing : ledge_spacings) {
    const float shown = resolved(spacing / (1.5f * std::max(slope, gentlest_ledged)), cell);
    if (shown == 0) return;
    const SolidNoise::Value patchy = noise.at(place, 0.8f * spacing);
    const float bed = height / spacing + 0.5f * noise.at({spacing, 0, height}, spacing).level +
                      0.3f * (1.15f - recipe_.rock.bedding) * patchy.slope.x;
    const float within = bed - std::floor(bed);
    const float step = saturated((within - 0.5f) / riser_share + 0.5f) - within;
    const float rise = step * spacing * shown * steepness * recipe_.strength *
                       saturated(0.2f + 0.75f * recipe_.rock.bedding + 0.4f * patchy.level);
    relief.shift.z += rise;
    height += rise;
  }
}

}  // namespace scarp
