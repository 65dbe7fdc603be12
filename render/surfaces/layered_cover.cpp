#include "scarp/render/surfaces/layered_cover.hpp"

#include "scarp/core/parallel.hpp"
#include "scarp/gen/maths/normal.hpp"
#include "scarp/render/shapes/formation.hpp"
#include "scarp/render/shapes/topography.hpp"
#include "scarp/render/surfaces/bedrock.hpp"
#include "scarp/render/surfaces/biomes.hpp"
#include "scarp/render/surfaces/clutter.hpp"
#include "scarp/render/surfaces/debris.hpp"
#include "scarp/render/surfaces/looks.hpp"
#include "scarp/render/surfaces/shore.hpp"
#include "scarp/render/surfaces/snowfield.hpp"

namespace scarp {
namespace {

// One step of a margin.
constexpr float waterside_step = 0.25f;  // Of the limit.
constexpr float patch_steps = 2.2f;      // For one deviation of the noise that makes patches.

constexpr float snow_raggedness = 0.6f;  // Of its edge, beside that of other ground.
constexpr float rock_blotching = 0.4f;   // Bedrock has stains of its own.
constexpr float mottle_contrast = 0.32f;
constexpr float most_speckle = 0.2f;
constexpr float loose_speckle = 0.4f;  // Its stones and tufts give loose ground the rest.
constexpr float wet_height = 0.7f;     // Metres above water to which ground is darkened.
constexpr float swash_height = 1.6f;   // The same, under surf.
constexpr float lowest_growth = 1.1f;
constexpr float splash_height = 2.2f;
constexpr float wet_darkening = 0.35f;

constexpr float least_bedrock = 5;  // Metres: a layer with larger `stones` is solid rock.
constexpr float talus_stones = 2.5f;
constexpr Rgb talus_paleness(1.22f, 1.21f, 1.28f);  // It is freshly broken.

constexpr Site::Weights shelter_weights{.valley = 0.35f, .gully = 0.4f, .burial = 1};
constexpr Site::Weights ragged_edge{.clumpy = 0.12f, .fine = 0.55f, .grit = 0.5f};
constexpr Site::Weights blotches{.valley = -0.12f, .gully = -0.26f, .patchy = 0.22f, .clumpy = 0.08f};
constexpr Site::Weights speckle_weights{.patchy = 0.35f, .clumpy = 0.2f, .fine = 0.6f, .grit = 0.6f};

// What real trees do to the ground beneath them.
constexpr float litter_darkening = 0.5f;
constexpr float painted_shadow = 0.9f;  // Stands for both that and their shadows.
constexpr float canopy_shade = 0.4f;

constexpr float runnel_tilt = 0.17f;
constexpr float scree_streaks = 0.15f;
constexpr float snow_smoothing = 0.35f;   // The share of the ground's bumps and shade that deep snow loses.
constexpr float least_textured = 0.065f;  // The roughness below which a layer loses its runnels and clumps.

// Dwarf shrubs and bracken stand in dark clumps on open ground, with bleached grass between.
constexpr Site::Weights clumps{
    .gully = 0.3f, .broad = 0.2f, .patchy = 0.3f, .clumpy = 0.5f, .fine = 0.8f, .grit = 0.3f};
constexpr float shrub_size = 0.7f;  // Metres.
constexpr float shrub_weight = 0.7f;
constexpr float ledge_shrubs = 0.7f;  // Nothing grazes a ledge.
constexpr Rgb clump_tone(0.33f, 0.4f, 0.37f);
constexpr Rgb straw_tone(1.6f, 1.35f, 1.7f);

constexpr float canopy_roughness = 0.3f;
constexpr float crevice_shade = 0.42f;
constexpr float crack_occlusion = 0.55f;
constexpr float most_open = 1.25f;  // The face of a block, beside rock with all its cracks.
constexpr Site::Weights knobs{.clumpy = 0.6f, .fine = 0.7f, .grit = 0.5f};
constexpr float fine_knobs = 0.6f;  // The weight of the fine noise's slope, beside those.
constexpr float runnel_knobs = 0.5f;
constexpr float hollow_occlusion = 0.16f;  // A logarithm.
constexpr float highest_knob = 2;
constexpr float snow_evenness = 0.8f;
constexpr float ledge_dust = 0.3f;               // What faces up is paler, and what overhangs is darker.
constexpr Vec3 bump_weights(0.35f, 0.7f, 0.8f);  // Of `Site::slopes`.
constexpr float rock_bumps = 0.4f;               // The share of those that bedrock keeps.
constexpr float loose_bumps = 0.3f;
constexpr float turf_bumps = 0.9f;
constexpr Vec3 dome_bends(1.5f, 0.2f, 0.04f);  // Metres. They dent each dome, and bend the rows of domes.

constexpr float sound_looseness = 0.3f;  // Its blocks, beside those of shattered rock.

/// Bushes that are too small to draw still stand apart. So a quarter of the ground takes the `share` that
/// they hide, and its mean is kept.
float in_specks(float share, const Site& at) {
  constexpr float upper_quartile = 0.67f;
  const float contrast = 0.9f * saturated(2 * at.slopes[1].length2());  // None where a pixel hides the noise.
  return share + (at.slopes[1].y > upper_quartile ? 3.f : -1.f) * contrast * std::min(share, (1 - share) / 3);
}

}  // namespace

LayeredCover::LayeredCover(const SurfaceSettings& settings, const Substrate& substrate)
    : layers_(ground_layers(settings)),
      foliage_(substrate.forest),
      woodland_(settings, substrate.forest),
      sites_(substrate, rock_entry(rock_of(settings)), look_entry(settings.look)),
      averages_({33, 17}, Rgb(0)) {
  const Rgb recolouring = sites_.rock().tone / rock_entry(look_entry(settings.look).rock).tone;
  for (GroundLayer& layer : layers_) {
    if (layer.stones < talus_stones) continue;
    layer.colour *= recolouring;
    layer.mottle *= recolouring;
    if (layer.stones > least_bedrock && !debris_)
      debris_ = blend(layer.colour, layer.mottle, 0.6f) * talus_paleness;
  }
  parallel_for(averages_.height(), [&](int y) {
    for (int x = 0; x < averages_.width(); ++x) {
      averages_(x, y) = mean_albedo(static_cast<float>(x) / static_cast<float>(averages_.width() - 1),
                                    static_cast<float>(y) / static_cast<float>(averages_.height() - 1));
    }
  });
}

LayeredCover::Cover LayeredCover::cover(const Site& at, std::span<float> shares) const {
  const float shelter = at.weighed(shelter_weights);
  const float ragged = at.weighed(ragged_edge);
  const float grain = at.weighed(speckle_weights) + (at.slopes[1].y + at.slopes[2].y) / 2;
  const float tongue = snow_tongue(at);
  const float couloir = couloir_hold(at);
  Cover ground;
  ground.inside_snow = layers_.front().crevasses > 0 ? infinity : -infinity;
  const auto margin_of = [&](int index) {
    const GroundLayer& layer = layers_[index];
    // Each layer has its own noise, so that their edges do not run together.
    const float patches = index % 2 == 0 ? at.patchy : -at.patchy;
    const float favour = layer.hollows * shelter + layer.shade * at.northness;
    float margin = std::min(
        {depth_in(layer.altitude, at.altitude) / altitude_step + 0.6f * at.broad + layer.crevasses * tongue,
         depth_in(layer.slope, at.slope) / slope_step + layer.crevasses * couloir,
         patch_steps * (layer.patch_bias + 0.7f * at.broad + 0.5f * patches)});
    if (layer.waterside > 0)
      margin = std::min(margin, (1 - at.above_water / layer.waterside) / waterside_step);
    margin += favour + (0.45f * patches + ragged) * blend(1.f, snow_raggedness, layer.crevasses);
    if (layer.crevasses > 0) ground.inside_snow = std::max(ground.inside_snow, margin);
    return margin;
  };
  for_each_showing(layers_, margin_of, [&](int index, float share) {
    const GroundLayer& layer = layers_[index];
    const float blotch = (index % 2 == 0 ? at.broad : -at.broad) / 2 + at.weighed(blotches);
    const float mottled = saturated(
        0.5f + mottle_contrast * blend(layer.stones > least_bedrock ? rock_blotching * blotch : blotch,
                                       at.bed, layer.bands));
    // Rough ground holds small shadows and stains, and smooth ground does not.
    const bool is_loose = layer.stones > 0 && layer.stones <= least_bedrock;
    const float speckle = std::max(
        1 + std::min(layer.roughness, most_speckle) * grain *
                (is_loose ? blend(loose_speckle, 1.f, layer.trees) : 1 - snow_smoothing * layer.crevasses),
        most_speckle);
    ground.albedo += blend(layer.colour, layer.mottle, mottled) * (share * speckle);
    ground.roughness += share * layer.roughness;
    ground.trees += share * layer.trees;
    ground.crevassed += share * layer.crevasses;
    if (layer.stones > least_bedrock) {
      ground.rocky += share;
    } else if (is_loose) {
      ground.stony += share;
      ground.stone_size = std::max(ground.stone_size, layer.stones);
    }
    if (!shares.empty()) shares[index] = share;
  });
  ground.albedo *= thaw_tone(at, ground.inside_snow, ground.crevassed, ground.trees);
  if (debris_ && at.talus + at.chute > 0) {
    // It buries soil and other stones, but not snow.
    const float buriable = std::min(std::max(ground.stony, ground.trees), 1 - ground.rocky);
    const float fallen = buriable * debris_share(at);
    ground.albedo = blend(ground.albedo, *debris_ * debris_tone(at, sites_.rock(), grain), fallen);
    ground.trees *= 1 - fallen;
    ground.stony = blend(ground.stony, 1 - ground.rocky, fallen);
    if (fallen > 0) ground.stone_size = talus_stones;
  }
  // Rock is stained as high as waves and tides reach.
  const float reach = blend(sites_.has_surf() ? swash_height : wet_height, splash_height, ground.rocky);
  if (at.above_water > 0)
    ground.albedo *= 1 - (wet_darkening + ground.rocky / 4) * smoothstep(reach, reach / 2, at.above_water);
  // It needs stones to hold on to.
  if (debris_) ground.albedo *= weed_tone(at, sites_.has_surf() ? Scour::surf : Scour::none);
  return ground;
}

Vec3 LayeredCover::strew(Footfall footfall, const Site& at, Cover& ground) const {
  constexpr Span talus_crowdings{0.1f, 0.2f};  // In the open, and in a chute.
  constexpr float turf_crowding = 0.08f;
  constexpr float gathering = 0.8f;  // The deviation of the crowding's logarithm.
  constexpr float foot_shade = 0.45f;
  constexpr float tufts_on_turf = 0.93f;  // The rest are stones.
  constexpr float tuft_softness = 0.4f;   // How far its normals lean upward.
  constexpr Rgb tuft_tone(0.4f, 0.48f, 0.44f);
  constexpr Span stone_tones{0.5f, 1.7f};
  footfall.place += warp_of(at.slopes, dome_bends);
  const float turf = saturated(1.5f * ground.trees);
  const float coarseness = ground.stone_size / talus_stones;
  const auto [dome, shade] =
      clutter_at(footfall,
                 blend(blend(talus_crowdings, saturated(2 * at.chute)) * coarseness, turf_crowding, turf) *
                     std::exp(gathering * (at.slopes[0].y + at.patchy / 2)),
                 widest_dome * coarseness);
  ground.albedo *= 1 - foot_shade * ground.stony * shade;
  const Rubble rubble = rubble_at(footfall, ground.stony * coarseness * (1 - turf));
  ground.albedo *= rubble.tone;
  footfall.normal = unit(footfall.normal + rubble.tilt);
  if (!dome) return footfall.normal;
  const bool is_tuft = dome->dice.x + 0.5f < turf * tufts_on_turf;
  const Rgb albedo = is_tuft
                         ? ground.albedo * blend(tuft_tone, straw_tone, smoothstep(-0.3f, 0.5f, dome->dice.y))
                         : blend(ground.albedo, debris_.value_or(ground.albedo), turf) *
                               blend(stone_tones, dome->dice.y + 0.5f);
  const float share = ground.stony * dome->shown;
  ground.albedo = blend(ground.albedo, albedo, share);
  return unit(
      blend(footfall.normal, is_tuft ? blend(dome->normal, zenith, tuft_softness) : dome->faceted(), share));
}

ShadingSample LayeredCover::near(const ShadingPoint& point, float altitude) const {
  const Site at = sites_.at(point, altitude);
  Cover ground = cover(at);
  const float unevenness = 1 - snow_smoothing * ground.crevassed;
  float sky_visibility = 1 - unevenness * crevice_shade * std::clamp(point.lie.crease, -0.4f, 1.8f);
  Vec3 bump = warp_of(at.slopes, bump_weights);
  const Vec3 place = point.position * sites_.metres_per_unit();
  const float pixel = point.footprint * sites_.metres_per_unit();
  const Footfall footfall{place, point.normal, point.to_eye, pixel};
  const float texture = saturated(ground.roughness / least_textured);
  const SnowMarks marks = snow_marks(at, footfall, ground.crevassed, ground.inside_snow);
  ground.albedo *= marks.tone;
  if (ground.trees * texture > 0) {
    const float clump = at.weighed(clumps) + ledge_shrubs * smoothstep(0.9f, 1.4f, at.broad_slope) +
                        shrub_weight * noise_.seen_at(place, shrub_size, pixel / 2).slope.x;
    ground.albedo *= blend(Rgb(1),
                           blend(blend(Rgb(1), straw_tone, smoothstep(0.2f, -1.8f, clump)), clump_tone,
                                 smoothstep(0.7f, 0.9f, clump)),
                           ground.trees * texture);
  }
  // Stones sort themselves into streams down a slope.
  ground.albedo *= 1 + at.runnel.z * scree_streaks * ground.stony * (1 - ground.trees);
  const Vec3 normal = ground.stony > 0 ? strew(footfall, at, ground) : point.normal;
  bump *= blend(1.f, blend(loose_bumps, turf_bumps, ground.trees), ground.stony);
  if (ground.rocky > 0) {
    const Fracture face =
        rock_face(sites_.rock(), place, at.slopes, smoothstep(0.72f, 0.4f, point.normal.z), pixel);
    bump = blend(bump, bump * rock_bumps + face.tilt, ground.rocky);
    ground.albedo *= blend(Rgb(1), face.tone, ground.rocky);
    sky_visibility *= blend(1.f, std::min(luminance(face.tone), most_open), crack_occlusion * ground.rocky);
  }
  ground.albedo *= 1 + ledge_dust * ground.rocky * (point.normal.z - 0.5f);
  if (const Stand trees = woodland_.stand_on(at, ground.trees); trees.density > 0) {
    const float hidden = Foliage::hidden_share(trees);
    const float real = hidden * (1 - point.painted);
    const float painted = point.painted * in_specks(hidden, at);
    ground.albedo = blend(ground.albedo * (1 - litter_darkening * real - painted_shadow * painted),
                          foliage_.canopy(trees), painted);
    ground.roughness = blend(ground.roughness, canopy_roughness, painted);
    sky_visibility *= 1 - canopy_shade * real;
  }
  // In shade, only this shows how rough the ground is.
  const float knobbliness = (1 - snow_evenness * ground.crevassed) * (1 - ground.rocky / 2);
  sky_visibility *= std::exp(
      hollow_occlusion * knobbliness *
      std::min(at.weighed(knobs) + fine_knobs * at.slopes[1].z + runnel_knobs * at.runnel.z, highest_knob));
  const Vec3 tilt = bump - point.normal * bump.dot(point.normal);
  return {ground.albedo,
          unit(normal + Vec3(marks.tilt.x, marks.tilt.y, 0) - tilt * (ground.roughness * unevenness) +
               Vec3(at.runnel.x, at.runnel.y, 0) * (runnel_tilt * unevenness * texture * (1 - ground.rocky))),
          sky_visibility, ground.rocky > 0.5f};
}

Stand LayeredCover::stand(const ShadingPoint& point, float altitude) const {
  if (altitude > woodland_.highest() ||
      point.position.z - lowest_growth / sites_.metres_per_unit() < sites_.sea())
    return {};
  const Site at = sites_.at(point, altitude);
  const Cover ground = cover(at);
  Stand trees = woodland_.stand_on(at, ground.trees);
  trees.grass = at.above_water > wet_height ? ground.trees : 0;
  trees.turf = ground.albedo;
  trees.thicket = woodland_.thicket_on(at, ground.trees) * (1 - Foliage::hidden_share(trees));
  return trees;
}

Stoniness LayeredCover::stoniness(const ShadingPoint& point, float altitude) const {
  if (!debris_) return {};
  const Site at = sites_.at(point, altitude);
  const Cover ground = cover(at);
  // What grows trees has tussocks for its stones.
  const float rubble =
      ground.stony * (1 - ground.trees) * std::min(ground.stone_size / talus_stones, 1.f) * fall_sorting(at) +
      washed_rubble(at);
  // A block much larger than a metre would look perched on anything but a wall, and most of all on a crest.
  const float wall = smoothstep(0.8f, 0.6f, point.normal.z + 0.15f * sites_.rock().bedding);
  const float crest = smoothstep(0.5f, 1.3f, at.exposure() - 0.6f * smoothstep(0.7f, 1.1f, at.broad_slope));
  const float largeness = smoothstep(1, 2, point.footprint * sites_.metres_per_unit());
  const float loose = blend(1.f, sound_looseness,
                            formation_at(sites_.rock(), point.position * sites_.metres_per_unit()).soundness);
  return {ground.rocky * loose * blend(1.f, wall * (1 - crest), largeness), rubble, ground.trees};
}

void LayeredCover::cover_shares(const ShadingPoint& point, float altitude, std::span<float> shares) const {
  const Site at = sites_.at(point, altitude);
  const float wooded = Foliage::hidden_share(woodland_.stand_on(at, cover(at, shares).trees));
  for (float& share : shares) share *= 1 - wooded;
  shares[layers_.size()] = wooded;
}

Rgb LayeredCover::mean_albedo(float altitude, float upness) const {
  constexpr int draws = 48;
  const float slope = slope_of({std::sqrt(1 - upness * upness), 0, upness}) / sites_.slope_excess();
  Rgb sum(0);
  for (int draw = 0; draw < draws; ++draw) {
    const auto die = [&](int which) { return static_cast<float>(normal(hash(draw, which))); };
    const Site at{.altitude = altitude,
                  .slope = degrees_of(slope),
                  .broad_slope = slope,
                  .cohort = Vec2(Imath::V2d(uniform(hash(draw, 4)), uniform(hash(draw, 5)))),
                  .valley = die(0),
                  .gully = die(1),
                  .broad = die(2),
                  .patchy = die(3)};
    const Cover ground = cover(at);
    const Stand trees = woodland_.stand_on(at, ground.trees);
    sum += blend(ground.albedo, foliage_.canopy(trees), Foliage::hidden_share(trees));
  }
  return sum / draws;
}

Rgb LayeredCover::from_afar(float altitude, const Vec3& normal) const {
  const auto nearest = [](float share, int count) {
    return std::min(static_cast<int>(saturated(share) * static_cast<float>(count)), count - 1);
  };
  return averages_(nearest(altitude, averages_.width()), nearest(normal.z, averages_.height()));
}

Rgb LayeredCover::cut_face(const Vec3& position, float depth) const { return bedrock(position, depth); }

Rgb LayeredCover::sea_from_above(const Water& water, float depth) const { return ocean_albedo(water, depth); }

}  // namespace scarp
