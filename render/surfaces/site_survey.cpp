#include "scarp/render/surfaces/site_survey.hpp"

#include "scarp/render/maths/lattice_hash.hpp"
#include "scarp/render/shapes/slide_paths.hpp"
#include "scarp/render/shapes/topography.hpp"
#include "scarp/render/surfaces/fall_line.hpp"
#include "scarp/render/surfaces/layer_table.hpp"

namespace scarp {
namespace {

// The sizes of the noises, in metres.
constexpr float broad_size = 130;
constexpr float patchy_size = 15;
constexpr float fine_size = 1.9f;
constexpr float grit_size = 0.22f;
constexpr float thick_bed = 9;
constexpr float thin_bed = 1.3f;
constexpr float bed_warp = 2.5f;
constexpr float step_size = 0.9f;

constexpr float invented_slope_share = 0.74f;  // The rest is the raster's own, which keeps fields whole.
constexpr float stone_slope = 52;              // Degrees: a boulder's top is as bare as a cliff.
constexpr float mantle_ease = 0.85f;           // Of its slope: what has come to rest there is not a cliff.
constexpr float cone_ease = 0.72f;
constexpr Span wall_rises{1.8f, 3.2f};    // Over the run.
constexpr float barest = -0.6f;           // As a burial. Ledges still hold a little.
constexpr float bank_rise = 4;            // Metres that a bank counts as rising, halfway to its end.
constexpr float bank_raggedness = 0.85f;  // A logarithm.
constexpr float bar_height = 0.7f;        // The same for the dry gravel in its bed.
constexpr Span bars{-1.3f, 2.6f};         // The widest beach and the narrowest, as logarithms.
constexpr float usual_bay = 0.6f;        // A shore is low ground, and so most of it is a valley by this much.
constexpr float overgrown_shore = 0.4f;  // Most of it has plants down to the water.
constexpr float stand_size = 170;        // Metres.
constexpr float runnel_gully = 0.4f;
constexpr float bedded_step_loss = 0.8f;    // Soft beds weather smooth, between ledges that the mesh has.
constexpr float step_slope = 8;             // Degrees, for one deviation.
constexpr Span stepped_slopes{0.8f, 1.3f};  // On a gentler, even slope they would be hatching.
constexpr Span stepped_patches{-0.6f, 1};

constexpr float lowland_bareness = 0.55f;  // Of a cone, beside one on high ground.
constexpr float bedded_blockiness = 0.6f;  // Level beds fall as blocks, and do not streak.
constexpr float track_shelter = 1.5f;

constexpr float lowest_release = 0.12f;  // An altitude.
// Square metres of sliding ground for each metre of a path's width, which keep it bare, and clear of trees.
constexpr Vec2 slide_loads(600, 90);
constexpr int lane_radius = 2;         // Samples.
constexpr float slide_wander = 7e-4f;  // Of the terrain's side, which hides the raster.

/// A `Site`'s `chute` and `lane`. All lengths are in widths of a sample.
Grid<Vec2> slides_on(const Grid<float>& heights, float lowest, const Vec2& loads) {
  const Grid<float> chutes = slide_paths(blurred(heights, 1), lowest);
  const Grid<float> lanes = blurred(chutes, lane_radius);
  Grid<Vec2> both(heights.size(), Vec2(0));
  std::ranges::transform(chutes.values(), lanes.values(), both.values().begin(),
                         [&](float chute, float lane) { return Vec2(chute, lane) / loads; });
  return both;
}

}  // namespace

SiteSurvey::SiteSurvey(const Substrate& substrate, const RockEntry& rock, const LookEntry& look)
    : substrate_(substrate),
      rock_(rock),
      bareness_(std::sqrt(look.talus_reach / LookEntry().talus_reach)),
      tidemark_(look.tidemark),
      slope_excess_(scarp::slope_excess(*substrate.field)) {
  const TerrainTransform& transform = substrate.field->transform();
  Grid<float> heights = substrate.field->coarse_heights(1025);
  const float cell =
      2 * transform.half_extent.x * substrate.metres_per_unit / static_cast<float>(heights.width());
  const Grid<Vec2> shelter = shelter_of(heights);
  Grid<float> slopes = blurred(slopes_of(heights, transform.half_extent), 1);
  for (float& slope : slopes.values()) slope /= slope_excess_;
  const Grid<float> talus = talus_of(heights, slopes, look.talus_reach / cell);
  topography_ = Grid<Imath::V4f>(heights.size(), Imath::V4f(0));
  for (std::size_t n = 0; n < slopes.values().size(); ++n)
    topography_.values()[n] = {shelter.values()[n].x, shelter.values()[n].y, slopes.values()[n],
                               talus.values()[n]};
  const float samples_per_z = substrate.metres_per_unit / cell / slope_excess_;
  for (float& height : heights.values()) height *= samples_per_z;
  slides_ =
      slides_on(heights, samples_per_z * blend(substrate.sea.value_or(0), transform.top, lowest_release),
                slide_loads * Vec2(1 / bareness_, 1) / cell);
}

float SiteSurvey::metres_above_water(const ShadingPoint& point, float bar, float overgrowth) const {
  const HeightField& field = *substrate_.field;
  float level = substrate_.sea.value_or(-infinity);
  float bank = infinity;
  if (const Waterways* waterways = substrate_.waterways.get()) {
    const Vec2 share = field.share_at(point.source.x, point.source.y);
    if (const float lake = waterways->lake_level(share); lake > -infinity && field.spans(point.position))
      level = field.transform().z(lake);
    if (const auto river = waterways->river_near(share)) {
      // Floods strip some banks wide, and leave others overgrown to the water.
      const float gap = std::max(river->gap / river->width, 0.f) / Waterways::bank_widths;
      const float rise = (point.position.z - field.transform().z(river->height)) * substrate_.metres_per_unit;
      if (gap < 1)
        bank = std::max(bar_height / std::exp(bar) + std::exp(overgrowth) * bank_rise * gap / (1 - gap),
                        rise / 2);
    }
  }
  const float metres = std::min((point.position.z - level) * substrate_.metres_per_unit, bank);
  if (std::isinf(metres)) return metres;
  // Surf keeps the ground bare as high as it reaches, however narrow the beach would be.
  const bool is_surfed = bar > 0 && substrate_.surf > 0 && level == substrate_.sea;
  const float splash =
      is_surfed ? std::clamp(metres, 0.f, substrate_.surf * substrate_.exposure->at(point.position)) : 0;
  return splash + (metres - splash) * std::exp(bar);
}

Site SiteSurvey::at(const ShadingPoint& point, float altitude) const {
  const Vec3 place = point.position * substrate_.metres_per_unit;
  const float pixel = point.footprint * substrate_.metres_per_unit;
  const Vec2 share = substrate_.field->share_at(point.source.x, point.source.y);
  const Imath::V4f topography = lookup(topography_, share.x, share.y);
  const SolidNoise::Value broad = noise_.at(place, broad_size);
  const SolidNoise::Value patchy = noise_.seen_at(place, patchy_size, pixel);
  const SolidNoise::Value fine = noise_.seen_at(place, fine_size, pixel);
  const SolidNoise::Value grit = noise_.seen_at(place, grit_size, pixel);
  const float own_slope = slope_of(point.normal) / slope_excess_;
  // Beyond the edge the ground is lower than its model, and so gentler.
  const float broad_slope =
      substrate_.field->spans(point.position) ? topography.z : std::min(topography.z, own_slope);
  // A crest is level only along a line, and holds no more than the slopes beside it.
  const float on_crest = smoothstep(-0.4f, -1.4f, topography.y);
  // What is known only in plan would be drawn down a wall in streaks, and nothing lies on one.
  const float wall = smoothstep(wall_rises, own_slope);
  const float buried = saturated(3 * point.lie.burial) * (1 - wall);
  const float on_cone = saturated(3 * point.lie.scree);
  const float slope =
      blend(blend(degrees_of(broad_slope), degrees_of(std::max(own_slope, on_crest * broad_slope)),
                  invented_slope_share),
            degrees_of(own_slope) * blend(mantle_ease, cone_ease, on_cone), buried);
  const Vec3 stand = (place + broad.slope * (stand_size / 4) + patchy.slope * (stand_size / 20)) / stand_size;
  const LatticeHash cohort(static_cast<int>(std::floor(stand.x)), static_cast<int>(std::floor(stand.y)), 0);
  const Vec3 level(0, 0, place.dot(rock_.across_beds) + bed_warp * (broad.level + 0.1f * patchy.level));
  const float bed = 0.85f * noise_.seen_at(level, thick_bed, pixel).level +
                    0.5f * noise_.seen_at(level, thin_bed, pixel).level;
  const Vec3 runnel = runnels(place + patchy.slope + fine.slope * 0.2f, point.normal, pixel) *
                      saturated(0.55f + 0.4f * broad.slope.y + 0.25f * patchy.level);
  // Steps too small for the mesh hold snow and turf on a cliff.
  float steps = (1 - bedded_step_loss * squared(rock_.bedding)) * (1 - on_cone) *
                smoothstep(1.8f, 0.2f, point.lie.burial) * smoothstep(stepped_slopes, own_slope) *
                smoothstep(stepped_patches, patchy.slope.y);
  if (steps > 0)
    steps *= step_slope *
             (noise_.seen_at(place * 0.45f + level * 0.8f + zenith * (2 * patchy.slope.x), step_size, pixel)
                  .slope.z +
              fine.slope.z / 2);
  const Vec2 slides =
      lookup(slides_, share.x + slide_wander * patchy.slope.x, share.y + slide_wander * patchy.slope.y);
  const float bare_scree =
      point.lie.scree * bareness_ * blend(lowland_bareness, 1.f, smoothstep(0.1f, 0.4f, altitude));
  // A cone is no hollow, but its fresh tracks are.
  const float track = track_shelter * (point.lie.scree - Lie::usual_scree);
  // Beaches come and go along a shore, and gather in its bays.
  const float bar = (broad.slope.x + patchy.level + 0.6f * (usual_bay - topography.x) + overgrown_shore) *
                    (1 - tidemark_ * smoothstep(0.25f, 0.5f, broad_slope));
  return {
      .altitude = altitude,
      .slope = steps + blend(slope, std::max(slope, stone_slope + 2 * slope_step), squared(point.lie.stone)),
      .broad_slope = broad_slope,
      .above_water = metres_above_water(point, std::clamp(bar, bars.enter, bars.leave),
                                        bank_raggedness * (fine.level + patchy.slope.y)),
      .talus = std::max(bare_scree, substrate_.field->spans(point.position) ? topography.w : 0),
      .scree = point.lie.scree * (1 - bedded_blockiness * squared(squared(rock_.bedding))),
      .chute = slides.x,
      .lane = slides.y,
      .cohort = {cohort[0], cohort[1]},
      .northness = 2 * point.normal.y,
      .valley = topography.x,
      .gully = (1 - wall) * (0.7f * topography.y * (1 - on_cone) + 1.1f * point.lie.crease) +
               runnel_gully * runnel.z,
      .burial = blend(blend(std::max(point.lie.burial, barest), track, on_cone), barest, wall),
      .bed = bed,
      .runnel = runnel,

      .broad = broad.level,
      .patchy = patchy.level,
      .fine = fine.level,
      .grit = grit.level,
      .slopes = {patchy.slope, fine.slope, grit.slope}};
}

}  // namespace scarp
